package transportbench.model.warp;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * The proper orthogonal decomposition of snapshots about their mean, by the method of snapshots.
 *
 * @param modes a column of unit length for each mode, the most energetic first
 * @param coefficients a row for each snapshot and a column for each mode
 */
public record SnapshotModes(DMatrixRMaj modes, DMatrixRMaj coefficients) {

    private static final int MAX_MODES = 64;

    /** Modes with less than this fraction of the first mode's energy are float32 rounding error. */
    private static final double MIN_RELATIVE_ENERGY = 1e-12;

    /**
     * Keeps the modes that have at least the given energy, and always the first.
     *
     * @param fluctuations a row for each snapshot, less the mean
     */
    public static SnapshotModes of(DMatrixRMaj fluctuations, double minEnergy) {
        DMatrixRMaj coefficients =
                leadingEigenvectors(CommonOps_DDRM.multTransB(fluctuations, fluctuations, null), minEnergy);
        DMatrixRMaj modes = CommonOps_DDRM.multTransA(fluctuations, coefficients, null);
        // Normalise the modes, so that an error in the coefficients equals the error in the fields.
        double[] norms = CommonOps_DDRM.sumCols(CommonOps_DDRM.elementMult(modes, modes, null), null).data;
        Arrays.setAll(norms, mode -> Math.max(Math.sqrt(norms[mode]), Double.MIN_NORMAL));
        CommonOps_DDRM.multCols(coefficients, norms);
        CommonOps_DDRM.divideCols(modes, norms);
        return new SnapshotModes(modes, coefficients);
    }

    private static DMatrixRMaj leadingEigenvectors(DMatrixRMaj correlation, double minEnergy) {
        int cases = correlation.numRows;
        EigenDecomposition_F64<DMatrixRMaj> eigen = eigenDecomposition(correlation);
        IntToDoubleFunction energy = mode -> eigen.getEigenvalue(mode).real;
        double largest = IntStream.range(0, cases).mapToDouble(energy).max().orElseThrow();
        double threshold = Math.min(largest, Math.max(MIN_RELATIVE_ENERGY * largest, minEnergy));
        DMatrixRMaj[] vectors = IntStream.range(0, cases)
                .filter(mode -> energy.applyAsDouble(mode) >= threshold)
                .boxed()
                .sorted(Comparator.comparingDouble(mode -> -energy.applyAsDouble(mode)))
                .limit(MAX_MODES)
                .map(eigen::getEigenVector)
                .toArray(DMatrixRMaj[]::new);
        return CommonOps_DDRM.concatColumnsMulti(vectors);
    }

    static EigenDecomposition_F64<DMatrixRMaj> eigenDecomposition(DMatrixRMaj symmetric) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(symmetric.numRows, true, true);
        if (!eigen.decompose(symmetric)) {
            throw new IllegalStateException("The eigenvalues did not converge");
        }
        return eigen;
    }
}
