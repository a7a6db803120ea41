package transportbench.model.warp;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Predicts a raster from the parameters, by Gaussian processes on the coefficients of its POD modes. A few dozen cases
 * leave the covariance uncertain, so it averages several processes, whose covariances are fitted to different subsets.
 */
final class RasterRegression {
    private static final int MEMBERS = 5;
    private static final int MIN_CASES_FOR_MEMBERS = 2 * MEMBERS;

    /** A mode is dropped if it holds less than this share of the median leave-one-out error's energy. */
    private static final double NEGLIGIBLE = 0.02;

    private final Raster mean;
    private final SnapshotModes pod;
    private final List<GaussianProcess> members;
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
        mean = first.with(
                HostTensor.of(k -> sums[k] / cases.size(), sums.length).values());
        Arrays.setAll(snapshots.data, k -> snapshots.data[k] - mean.values()[k % sums.length]);
        pod = SnapshotModes.of(snapshots, minEnergy);
        DMatrixRMaj coefficients = pod.coefficients();
        members = IntStream.range(0, cases.size() < MIN_CASES_FOR_MEMBERS ? 1 : MEMBERS)
                .mapToObj(member -> IntStream.range(0, cases.size())
                        .filter(n -> cases.size() < MIN_CASES_FOR_MEMBERS || n % MEMBERS != member)
                        .boxed()
                        .toList())
                .map(subset ->
                        new GaussianProcess(points, CovarianceSearch.best(points, coefficients, subset), coefficients))
                .toList();
        leaveOneOutErrors = average(GaussianProcess::leaveOneOutErrors);
        double[] errors = CommonOps_DDRM.sumRows(CommonOps_DDRM.elementPower(leaveOneOutErrors, 2, null), null).data;
        Arrays.sort(errors);
        modes = (int) Math.max(
                1,
                Arrays.stream(CommonOps_DDRM.sumCols(CommonOps_DDRM.elementPower(coefficients, 2, null), null).data)
                        .filter(energy -> energy / cases.size() > NEGLIGIBLE * errors[errors.length / 2])
                        .count());
        remainder = Math.abs(DenseMatrices.sumOfSquares(snapshots) - DenseMatrices.sumOfSquares(coefficients))
                / cases.size();
    }

    private DMatrixRMaj average(Function<GaussianProcess, DMatrixRMaj> matrix) {
        DMatrixRMaj sum = members.stream()
                .map(matrix)
                .reduce((a, b) -> CommonOps_DDRM.add(a, b, null))
                .orElseThrow();
        CommonOps_DDRM.divide(sum, members.size());
        return sum;
    }

    private SymbolicTensor averageInProgram(Function<GaussianProcess, SymbolicTensor> tensor) {
        return members.stream()
                .map(tensor)
                .reduce(SymbolicTensor::plus)
                .orElseThrow()
                .times(1.0 / members.size());
    }

    /** Returns the covariance of the values that are yet to be found at other points. */
    DMatrixRMaj posterior(double[][] others) {
        return average(member -> member.posterior(others));
    }

    /** Returns a case as it is predicted from the others. */
    Raster leaveOneOut(int index) {
        DMatrixRMaj coefficients = DenseMatrices.of(
                pod.modes().numCols,
                1,
                (k, unused) -> k < modes ? pod.coefficients().get(index, k) - leaveOneOutErrors.get(index, k) : 0);
        double[] fluctuation = DenseMatrices.product(pod.modes(), coefficients).data;
        return mean.with(HostTensor.of(k -> mean.values()[k] + fluctuation[k], fluctuation.length)
                .values());
    }

    /** Returns the prediction at a batch of points as a part of a program, as (batch, channels, rows, columns). */
    SymbolicTensor predict(SymbolicTensor batch) {
        ProgramBuilder builder = batch.builder();
        int length = mean.values().length;
        return averageInProgram(member -> member.mean(batch, modes))
                .linear(
                        builder.parameter((k, random) -> pod.modes().get(k / modes, k % modes), length, modes),
                        builder.constant(k -> mean.values()[k], length))
                .reshape(ProgramBuilder.BATCH, mean.channels(), mean.rows(), mean.columns());
    }

    /** Returns the root mean square error that the processes expect at a batch of points. It is never zero. */
    SymbolicTensor spread(SymbolicTensor batch) {
        return averageInProgram(member -> member.variance(batch))
                .plus(remainder)
                .times(1.0 / mean.values().length)
                .pow(0.5)
                .toFloat32()
                .plus(Math.ulp(1f));
    }
}
