package transportbench.solver.hypersonic.linear;

/** Arithmetic on 4 × 4 matrices, which are stored row-major. */
final class Matrix4 {
    static final int SIZE = 16;

    private Matrix4() {}

    /** Returns the dot product of the vector (a, b, c, d) and the matrix row that starts at an offset. */
    static float dotRow(float[] matrices, int at, float a, float b, float c, float d) {
        return (matrices[at] * a + matrices[at + 1] * b) + (matrices[at + 2] * c + matrices[at + 3] * d);
    }

    /** Copies one row's matrix out of 16 arrays, of which each holds one entry for all rows. */
    static void gather(double[][] entries, int row, double[] matrix) {
        for (int k = 0; k < SIZE; k++) {
            matrix[k] = entries[k][row];
        }
    }

    static void store(double[] matrix, float[] matrices, int at) {
        for (int k = 0; k < SIZE; k++) {
            matrices[at + k] = (float) matrix[k];
        }
    }

    /** Computes {@code product = left * right}. */
    static void multiply(double[] left, double[] right, double[] product) {
        for (int column = 0; column < 4; column++) {
            double a = right[column];
            double b = right[column + 4];
            double c = right[column + 8];
            double d = right[column + 12];
            product[column] = (left[0] * a + left[1] * b) + (left[2] * c + left[3] * d);
            product[column + 4] = (left[4] * a + left[5] * b) + (left[6] * c + left[7] * d);
            product[column + 8] = (left[8] * a + left[9] * b) + (left[10] * c + left[11] * d);
            product[column + 12] = (left[12] * a + left[13] * b) + (left[14] * c + left[15] * d);
        }
    }

    /** Inverts a matrix by Laplace's expansion in the 2 × 2 minors of its upper and its lower two rows. */
    static void invert(double[] m, double[] inverse) {
        double upper01 = m[0] * m[5] - m[4] * m[1];
        double upper02 = m[0] * m[6] - m[4] * m[2];
        double upper03 = m[0] * m[7] - m[4] * m[3];
        double upper12 = m[1] * m[6] - m[5] * m[2];
        double upper13 = m[1] * m[7] - m[5] * m[3];
        double upper23 = m[2] * m[7] - m[6] * m[3];
        double lower01 = m[8] * m[13] - m[12] * m[9];
        double lower02 = m[8] * m[14] - m[12] * m[10];
        double lower03 = m[8] * m[15] - m[12] * m[11];
        double lower12 = m[9] * m[14] - m[13] * m[10];
        double lower13 = m[9] * m[15] - m[13] * m[11];
        double lower23 = m[10] * m[15] - m[14] * m[11];
        double scale = 1
                / ((upper01 * lower23 - upper02 * lower13 + upper03 * lower12)
                        + (upper12 * lower03 - upper13 * lower02 + upper23 * lower01));
        inverse[0] = (m[5] * lower23 - m[6] * lower13 + m[7] * lower12) * scale;
        inverse[1] = (m[2] * lower13 - m[1] * lower23 - m[3] * lower12) * scale;
        inverse[2] = (m[13] * upper23 - m[14] * upper13 + m[15] * upper12) * scale;
        inverse[3] = (m[10] * upper13 - m[9] * upper23 - m[11] * upper12) * scale;
        inverse[4] = (m[6] * lower03 - m[4] * lower23 - m[7] * lower02) * scale;
        inverse[5] = (m[0] * lower23 - m[2] * lower03 + m[3] * lower02) * scale;
        inverse[6] = (m[14] * upper03 - m[12] * upper23 - m[15] * upper02) * scale;
        inverse[7] = (m[8] * upper23 - m[10] * upper03 + m[11] * upper02) * scale;
        inverse[8] = (m[4] * lower13 - m[5] * lower03 + m[7] * lower01) * scale;
        inverse[9] = (m[1] * lower03 - m[0] * lower13 - m[3] * lower01) * scale;
        inverse[10] = (m[12] * upper13 - m[13] * upper03 + m[15] * upper01) * scale;
        inverse[11] = (m[9] * upper03 - m[8] * upper13 - m[11] * upper01) * scale;
        inverse[12] = (m[5] * lower02 - m[4] * lower12 - m[6] * lower01) * scale;
        inverse[13] = (m[0] * lower12 - m[1] * lower02 + m[2] * lower01) * scale;
        inverse[14] = (m[13] * upper02 - m[12] * upper12 - m[14] * upper01) * scale;
        inverse[15] = (m[8] * upper12 - m[9] * upper02 + m[10] * upper01) * scale;
    }
}
