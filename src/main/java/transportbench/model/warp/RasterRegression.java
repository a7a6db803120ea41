package transportbench.model.warp;

import org.ejml.data.DMatrixRMaj;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.tensor.graph.ProgramBuilder;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.tensor.graph.HostTensor;
import java.util.List;
import transportbench.tensor.graph.SymbolicTensor;
import java.util.Arrays;
/**
 * Predicts a raster from the parameters, by a {@link GaussianProcess} on the coefficients of its POD modes. It keeps
 * the number of modes that has the least leave-one-out error.
 */
final class RasterRegression {
    private final Raster mean;
    private final SnapshotModes pod;
    private final GaussianProcess process;
    private final DMatrixRMaj leaveOneOutErrors;
    private final int modes;

    /** The energy of a case that the modes do not hold, which is mostly noise. */
    private final double remainder;

    /** @param minEnergy the energy below which a mode is taken to be noise */
    RasterRegression(List<Raster> cases, double[][] points, double minEnergy) {
        Raster first = cases.get(0);
        DMatrixRMaj snapshots = DenseMatrices.of(
                cases.size(), first.values().length, (n, k) -> cases.get(n).values()[k]);
        double[] sums = CommonOps_DDRM.sumCols(snapshots, null).data;
        mean = first.with(HostTensor.of(k -> sums[k] / cases.size(), sums.length).values());
        Arrays.setAll(snapshots.data, k -> snapshots.data[k] - mean.values()[k % sums.length]);
        pod = SnapshotModes.of(snapshots, minEnergy);
        DMatrixRMaj coefficients = pod.coefficients();
        process = new GaussianProcess(points, CovarianceSearch.best(points, coefficients), coefficients);
        leaveOneOutErrors = process.leaveOneOutErrors();
        double[] change = CommonOps_DDRM.sumCols(DenseMatrices.like(
                        coefficients, (n, k) -> Math.pow(leaveOneOutErrors.get(n, k), 2) - Math.pow(coefficients.get(n, k), 2)), null)
                .data;
        Arrays.parallelPrefix(change, Double::sum);
        modes = 1 + ArrayUtils.indexOf(change, NumberUtils.min(change));
        remainder = Math.abs(DenseMatrices.sumOfSquares(snapshots) - DenseMatrices.sumOfSquares(coefficients)) / cases.size();
    }

    GaussianProcess process() {
        return process;
    }

    /** Returns a case as it is predicted from the others. */
    Raster leaveOneOut(int index) {
        DMatrixRMaj coefficients = DenseMatrices.of(
                pod.modes().numCols, 1, (k, unused) -> k < modes ? pod.coefficients().get(index, k) - leaveOneOutErrors.get(index, k) : 0);
        double[] fluctuation = DenseMatrices.product(pod.modes(), coefficients).data;
        return mean.with(HostTensor.of(k -> mean.values()[k] + fluctuation[k], fluctuation.length).values());
    }

    /** Returns the prediction at a batch of points as a part of a program, as (batch, channels, rows, columns). */
    SymbolicTensor predict(SymbolicTensor batch) {
        ProgramBuilder builder = batch.builder();
        int length = mean.values().length;
        return process.mean(batch, modes)
                .linear(
                        builder.parameter((k, random) -> pod.modes().get(k / modes, k % modes), length, modes),
                        builder.constant(k -> mean.values()[k], length))
                .reshape(ProgramBuilder.BATCH, mean.channels(), mean.rows(), mean.columns());
    }

    /** Returns the root mean square error that the process expects at a batch of points. It is never zero. */
    SymbolicTensor spread(SymbolicTensor batch) {
        return process.variance(batch)
                .plus(remainder)
                .times(1.0 / mean.values().length)
                .pow(0.5)
                .toFloat32()
                .plus(Math.ulp(1f));
    }
}
