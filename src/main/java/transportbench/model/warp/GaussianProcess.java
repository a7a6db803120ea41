package transportbench.model.warp;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.EigenOps_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.hipparchus.util.MathArrays;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Regresses several outputs, such as the coefficients of modes, on the parameters. The outputs share their covariance
 * and their nugget, and each has its own amplitude. The nugget and the amplitudes maximise the marginal likelihood.
 */
final class GaussianProcess {
    /** The ratios of noise variance to signal variance that are tried. */
    private static final double[] NUGGETS = IntStream.rangeClosed(-24, 8)
            .mapToDouble(k -> Math.pow(10, k / 2.0))
            .toArray();

    private final double[][] points;
    private final Covariance covariance;
    private final DMatrixRMaj values;
    private final DMatrixRMaj eigenvectors;
    private final double[] eigenvalues;
    private final double nugget;
    private final double deviance;

    /** The sum of the outputs' signal variances. */
    private final double amplitude;

    /** The values have a row for each point, and are centred on zero. */
    GaussianProcess(double[][] points, Covariance covariance, DMatrixRMaj values) {
        this.points = points;
        this.covariance = covariance;
        this.values = values;
        int count = points.length;
        EigenDecomposition_F64<DMatrixRMaj> eigen =
                SnapshotModes.eigenDecomposition(covariance.between(points, points));
        eigenvectors = EigenOps_DDRM.createMatrixV(eigen);
        eigenvalues = IntStream.range(0, count)
                .mapToDouble(k -> Math.max(0, eigen.getEigenvalue(k).real))
                .toArray();
        DMatrixRMaj squares =
                CommonOps_DDRM.elementPower(CommonOps_DDRM.multTransA(eigenvectors, values, null), 2, null);
        DMatrixRMaj amplitudes = DenseMatrices.product(
                DenseMatrices.of(NUGGETS.length, count, (trial, k) -> 1 / (eigenvalues[k] + NUGGETS[trial]) / count),
                squares);
        double[] energies = CommonOps_DDRM.sumCols(squares, null).data;
        double[] deviances = IntStream.range(0, NUGGETS.length)
                .mapToDouble(trial -> deviance(trial, amplitudes, energies))
                .toArray();
        deviance = NumberUtils.min(deviances);
        int best = ArrayUtils.indexOf(deviances, deviance);
        nugget = NUGGETS[best];
        amplitude = CommonOps_DDRM.sumRows(amplitudes, null).get(best);
    }

    /**
     * Sums minus twice each output's log likelihood, weighted by its magnitude so that the faint ones do not decide.
     * The outputs have had their means removed, which costs a degree of freedom. Counting that one too would reward
     * ever shorter length scales.
     */
    private double deviance(int trial, DMatrixRMaj amplitudes, double[] energies) {
        double logDeterminant = Arrays.stream(eigenvalues)
                .map(eigenvalue -> Math.log(eigenvalue + NUGGETS[trial]))
                .sum();
        return IntStream.range(0, energies.length)
                .mapToDouble(output -> Math.sqrt(energies[output])
                        * ((points.length - 1) * Math.log(amplitudes.get(trial, output) + Double.MIN_NORMAL)
                                + logDeterminant))
                .sum();
    }

    GaussianProcess with(Covariance other) {
        return new GaussianProcess(points, other, values);
    }

    Covariance covariance() {
        return covariance;
    }

    double deviance() {
        return deviance;
    }

    /** Returns the matrix W for which WᵀW is the inverse of the points' covariance matrix, nugget included. */
    private DMatrixRMaj whitening() {
        return DenseMatrices.like(eigenvectors, (k, n) -> eigenvectors.get(n, k) / Math.sqrt(eigenvalues[k] + nugget));
    }

    /** Returns the weight of each point's covariance in the prediction, with a column for each output. */
    private DMatrixRMaj weights() {
        DMatrixRMaj whitening = whitening();
        return CommonOps_DDRM.multTransA(whitening, DenseMatrices.product(whitening, values), null);
    }

    /** Returns each point's values minus their prediction from the other points. */
    DMatrixRMaj leaveOneOutErrors() {
        DMatrixRMaj errors = weights();
        CommonOps_DDRM.divideRows(
                CommonOps_DDRM.sumCols(CommonOps_DDRM.elementPower(whitening(), 2, null), null).data, errors);
        return errors;
    }

    /**
     * Returns the posterior covariance of the values at other points, summed over the outputs. The nugget is treated as
     * rough variation that nearby points share. If it were independent noise, repeating a case would seem informative.
     */
    DMatrixRMaj posterior(double[][] others) {
        DMatrixRMaj known = roughCovariance(points, points);
        CommonOps_DDRM.addEquals(known, NUGGETS[0], CommonOps_DDRM.identity(points.length));
        DMatrixRMaj cross = roughCovariance(points, others);
        DMatrixRMaj weights = cross.createLike();
        CommonOps_DDRM.solve(known, cross, weights);
        DMatrixRMaj posterior = roughCovariance(others, others);
        CommonOps_DDRM.multAddTransA(-1, cross, weights, posterior);
        CommonOps_DDRM.addEquals(posterior, NUGGETS[0], CommonOps_DDRM.identity(others.length));
        CommonOps_DDRM.scale(amplitude, posterior);
        return posterior;
    }

    /** Adds the nugget to the covariance as an exponential kernel. */
    private DMatrixRMaj roughCovariance(double[][] first, double[][] second) {
        DMatrixRMaj smooth = covariance.between(first, second);
        return DenseMatrices.like(
                smooth, (m, n) -> smooth.get(m, n) + nugget * Math.exp(-MathArrays.distance(first[m], second[n])));
    }

    /** Returns the first outputs at a batch of points, as a part of a program. The terms nearly cancel, so it works in float64. */
    SymbolicTensor mean(SymbolicTensor batch, int outputs) {
        DMatrixRMaj weights = CommonOps_DDRM.extract(weights(), 0, points.length, 0, outputs);
        return covariance
                .between(batch, points)
                .matmul(DenseMatrices.precise(batch.builder(), weights))
                .toFloat32();
    }

    /** Returns the predictive variance at a batch of points, summed over the outputs. */
    SymbolicTensor variance(SymbolicTensor batch) {
        SymbolicTensor explained = covariance
                .between(batch, points)
                .linear(DenseMatrices.precise(batch.builder(), whitening()), null)
                .pow(2)
                .sum(1);
        return covariance
                .variance(batch)
                .minus(explained)
                .clamp(0, Float.MAX_VALUE)
                .plus(nugget)
                .times(amplitude);
    }
}
