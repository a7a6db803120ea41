package transportbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import transportbench.base.Lists;
import transportbench.tensor.Graph;
import transportbench.tensor.Tensor;

/**
 * Proper orthogonal decomposition, with the modes' coefficients interpolated over the parameters by cubic radial
 * basis functions and a linear term. For one parameter that is the natural cubic spline.
 */
final class Pod implements Baseline {
    private static final int MOST_MODES = 64;
    /** Bounds the memory, and the work, which grows with the square of this. */
    private static final int MOST_CASES = 300;
    /** Noise alone gives every mode about the energy that it has in one case. A mode must have this many times that. */
    private static final double ABOVE_NOISE = 2;
    /** Modes with less than this share of the first one's energy are float32 rounding. */
    private static final double LEAST_ENERGY = 1e-12;

    @Override
    public String name() {
        return "pod";
    }

    @Override
    public String title() {
        return "POD";
    }

    @Override
    public Tensor fit(Inputs inputs, List<Encoder.Encoded> all) {
        List<Encoder.Encoded> training = Lists.spread(all, Math.min(MOST_CASES, all.size()));
        double noise =
                training.stream().mapToDouble(Encoder.Encoded::noise).average().orElseThrow();
        double[] mean = Mean.of(training);
        DMatrixRMaj snapshots = new DMatrixRMaj(training.size(), mean.length);
        for (int n = 0; n < training.size(); n++) {
            for (int k = 0; k < mean.length; k++) {
                snapshots.set(
                        n,
                        k,
                        training.get(n).fluid(k) ? training.get(n).fields().values()[k] - mean[k] : 0);
            }
        }
        DMatrixRMaj coefficients = leadingEigenvectors(CommonOps_DDRM.multTransB(snapshots, snapshots, null), noise);
        DMatrixRMaj modes = CommonOps_DDRM.multTransA(snapshots, coefficients, null);
        Graph graph = inputs.conditions().graph();
        Signature signature = inputs.signature();
        return interpolate(inputs.conditions(), training, coefficients)
                .linear(parameter(graph, modes), graph.parameter((element, random) -> mean[element], mean.length))
                .reshape(Graph.BATCH, signature.fields(), signature.rows(), signature.columns());
    }

    /** The method of snapshots: one column per mode, holding its coefficient in each case. */
    private static DMatrixRMaj leadingEigenvectors(DMatrixRMaj correlation, double noise) {
        int cases = correlation.numRows;
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(cases, true, true);
        if (!eigen.decompose(correlation)) {
            throw new IllegalStateException("The snapshots' eigenvalues did not converge");
        }
        IntToDoubleFunction energy = mode -> eigen.getEigenvalue(mode).real;
        double largest = IntStream.range(0, cases).mapToDouble(energy).max().orElseThrow();
        double least = Math.min(largest, Math.max(LEAST_ENERGY * largest, ABOVE_NOISE * noise));
        DMatrixRMaj[] vectors = IntStream.range(0, cases)
                .filter(mode -> energy.applyAsDouble(mode) >= least)
                .boxed()
                .sorted(Comparator.comparingDouble(mode -> -energy.applyAsDouble(mode)))
                .limit(MOST_MODES)
                .map(eigen::getEigenVector)
                .toArray(DMatrixRMaj[]::new);
        return CommonOps_DDRM.concatColumnsMulti(vectors);
    }

    /** A function of the parameters that passes through each training case's row of {@code values}. */
    private static Tensor interpolate(Tensor conditions, List<Encoder.Encoded> training, DMatrixRMaj values) {
        int cases = training.size();
        int dimensions = conditions.size(1);
        int terms = cases + dimensions;
        float[][] centres =
                training.stream().map(each -> each.conditions().values()).toArray(float[][]::new);
        DMatrixRMaj system = new DMatrixRMaj(terms + 1, terms + 1);
        for (int n = 0; n < cases; n++) {
            for (int term = 0; term <= terms; term++) {
                double basis = term < cases
                        ? cubedDistance(centres[n], centres[term])
                        : term < terms ? centres[n][term - cases] : 1;
                system.set(n, term, basis);
                system.set(term, n, basis);
            }
        }
        // The pseudo-inverse, since too few cases, or a parameter that never varies, leave the linear term open.
        DMatrixRMaj inverse = new DMatrixRMaj(terms + 1, terms + 1);
        CommonOps_DDRM.pinv(system, inverse);
        DMatrixRMaj weights =
                CommonOps_DDRM.mult(CommonOps_DDRM.extract(inverse, 0, terms + 1, 0, cases), values, null);

        Graph graph = conditions.graph();
        // The terms nearly cancel, so that in single precision the sum would differ from one libtorch to the next.
        Tensor precise = conditions.inDoublePrecision();
        Tensor offsets = precise.reshape(Graph.BATCH, 1, dimensions)
                .minus(graph.constant(k -> centres[k / dimensions][k % dimensions], cases, dimensions));
        return Tensor.concat(1, offsets.pow(2).sum(2).pow(1.5), precise)
                .linear(
                        parameter(
                                        graph,
                                        CommonOps_DDRM.transpose(
                                                CommonOps_DDRM.extract(weights, 0, terms, 0, values.numCols), null))
                                .inDoublePrecision(),
                        graph.parameter((mode, random) -> weights.get(terms, mode), values.numCols)
                                .inDoublePrecision())
                .inSinglePrecision();
    }

    private static double cubedDistance(float[] a, float[] b) {
        return Math.pow(
                IntStream.range(0, a.length)
                        .mapToDouble(k -> Math.pow((double) a[k] - b[k], 2))
                        .sum(),
                1.5);
    }

    private static Tensor parameter(Graph graph, DMatrixRMaj matrix) {
        return graph.parameter((element, random) -> matrix.get(element), matrix.numRows, matrix.numCols);
    }
}
