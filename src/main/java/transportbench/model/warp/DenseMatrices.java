package transportbench.model.warp;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/** Matrix operations that EJML's dense module lacks. */
final class DenseMatrices {
    /** Gives the element at a row and a column. */
    interface Element {
        double at(int row, int column);
    }

    private DenseMatrices() {}

    static DMatrixRMaj of(int rows, int columns, Element element) {
        DMatrixRMaj matrix = new DMatrixRMaj(rows, columns);
        Arrays.setAll(matrix.data, k -> element.at(k / columns, k % columns));
        return matrix;
    }

    /** Returns a matrix of another's size. */
    static DMatrixRMaj like(DMatrixRMaj other, Element element) {
        return of(other.numRows, other.numCols, element);
    }

    static DMatrixRMaj product(DMatrixRMaj left, DMatrixRMaj right) {
        return CommonOps_DDRM.mult(left, right, null);
    }

    /** Returns a matrix as a float64 constant of a program. It is stored as the sum of two float32 constants. */
    static SymbolicTensor precise(ProgramBuilder builder, DMatrixRMaj matrix) {
        return builder.constant(matrix::get, matrix.numRows, matrix.numCols)
                .toFloat64()
                .plus(builder.constant(k -> matrix.get(k) - (float) matrix.get(k), matrix.numRows, matrix.numCols)
                        .toFloat64());
    }

    static double sumOfSquares(DMatrixRMaj matrix) {
        return Math.pow(NormOps_DDRM.normF(matrix), 2);
    }
}
