package transportbench.solver.hypersonic.gas;

/** Arithmetic on arrays that have one value for each row of a column. */
public final class ColumnMath {
    private ColumnMath() {}

    /** Gives each row the values of the row below it. The first row keeps its own. */
    public static void copyFromBelow(double[][] from, double[][] into) {
        for (int k = 0; k < from.length; k++) {
            into[k][0] = from[k][0];
            System.arraycopy(from[k], 0, into[k], 1, from[k].length - 1);
        }
    }

    /** Gives each row the values of the row above it. The last row keeps its own. */
    public static void copyFromAbove(double[][] from, double[][] into) {
        for (int k = 0; k < from.length; k++) {
            int last = from[k].length - 1;
            into[k][last] = from[k][last];
            System.arraycopy(from[k], 1, into[k], 0, last);
        }
    }

    public static void copy(double[][] from, double[][] into) {
        for (int k = 0; k < from.length; k++) {
            System.arraycopy(from[k], 0, into[k], 0, from[k].length);
        }
    }

    public static void subtract(double[] from, double[] what, double[] into) {
        for (int j = 0; j < into.length; j++) {
            into[j] = from[j] - what[j];
        }
    }

    public static void average(double[] one, double[] other, double[] into) {
        for (int j = 0; j < into.length; j++) {
            into[j] = (one[j] + other[j]) / 2;
        }
    }

    public static void multiply(double[] values, double[] factors) {
        for (int j = 0; j < values.length; j++) {
            values[j] *= factors[j];
        }
    }

    /** Adds {@code sign * one * other} to the sum. */
    public static void addProduct(double[] sum, double sign, double[] one, double[] other) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += sign * one[j] * other[j];
        }
    }
}
