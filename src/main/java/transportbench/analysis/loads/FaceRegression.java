package transportbench.analysis.loads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.hipparchus.util.MathArrays;

/**
 * A ridge regression of one value on the features of each wall face, about that face's means. A face also learns from the faces near it, since a
 * shock that strikes it in one case strikes them in others. Two-fold cross-validation chooses how many, and the ridge.
 */
final class FaceRegression {
    /** The fractions of the wall, on each side of a face, that are pooled with it. Pooling more flattens the peaks. */
    private static final double[] REACHES = {0, 0.005, 0.02};

    /** The ridges for each sample. Each is the variance of an error in the features that the regression tolerates. */
    private static final double[] RIDGES = {1e-3, 1e-2};

    private record Setting(int reach, double ridge) {}

    /** The means over the cases of each face's features, and last of its value. The constant's counts as zero. */
    private final double[][] means;

    private final List<DMatrixRMaj> weights;

    /** The features are indexed by case, face and feature, and the values by case and face. */
    FaceRegression(List<double[][]> features, List<double[]> values) {
        int faces = values.get(0).length;
        means = new double[faces][features.get(0)[0].length + 1];
        for (int n = 0; n < values.size(); n++) {
            for (int face = 0; face < faces; face++) {
                double[] sample = ArrayUtils.add(features.get(n)[face], values.get(n)[face]);
                for (int k = 1; k < sample.length; k++) {
                    means[face][k] += sample[k] / values.size();
                }
            }
        }
        List<DMatrixRMaj> even = cumulativeMoments(features, values, n -> n % 2 == 0);
        List<DMatrixRMaj> odd = cumulativeMoments(features, values, n -> n % 2 == 1);
        Setting best = Arrays.stream(REACHES)
                .boxed()
                .flatMap(reach -> Arrays.stream(RIDGES).mapToObj(ridge -> new Setting((int) (reach * faces), ridge)))
                .map(setting -> Map.entry(setting, error(even, odd, setting) + error(odd, even, setting)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        weights = IntStream.range(0, faces)
                .mapToObj(face -> solve(
                        CommonOps_DDRM.add(window(even, face, best.reach()), window(odd, face, best.reach()), null),
                        best.ridge()))
                .toList();
    }

    double predict(int face, double[] features) {
        double[] mean = means[face];
        return mean[features.length]
                + IntStream.range(0, features.length)
                        .mapToDouble(k -> weights.get(face).get(k) * (features[k] - mean[k]))
                        .sum();
    }

    /** Returns for each k the second moments of the features and the value, summed over the first k faces of some cases. */
    private List<DMatrixRMaj> cumulativeMoments(List<double[][]> features, List<double[]> values, IntPredicate cases) {
        int size = features.get(0)[0].length + 1;
        List<DMatrixRMaj> sums = new ArrayList<>(List.of(new DMatrixRMaj(size, size)));
        for (int face = 0; face < values.get(0).length; face++) {
            DMatrixRMaj sum = sums.get(face).copy();
            for (int n : IntStream.range(0, values.size()).filter(cases).toArray()) {
                DMatrixRMaj sample = new DMatrixRMaj(MathArrays.ebeSubtract(
                        ArrayUtils.add(features.get(n)[face], values.get(n)[face]), means[face]));
                CommonOps_DDRM.multAddTransB(sample, sample, sum);
            }
            sums.add(sum);
        }
        return sums;
    }

    private static DMatrixRMaj window(List<DMatrixRMaj> cumulative, int face, int reach) {
        return CommonOps_DDRM.subtract(
                cumulative.get(Math.min(cumulative.size() - 1, face + reach + 1)),
                cumulative.get(Math.max(0, face - reach)),
                null);
    }

    private static DMatrixRMaj solve(DMatrixRMaj moments, double ridge) {
        int size = moments.numRows - 1;
        DMatrixRMaj normal = CommonOps_DDRM.extract(moments, 0, size, 0, size);
        // The first feature is the constant, so its moment counts the samples. It is not shrunk.
        normal.set(0, 0, Math.max(1, moments.get(0, 0)));
        IntStream.range(1, size).forEach(k -> normal.add(k, k, ridge * normal.get(0, 0)));
        DMatrixRMaj solution = new DMatrixRMaj(size, 1);
        CommonOps_DDRM.solveSPD(normal, CommonOps_DDRM.extract(moments, 0, size, size, size + 1), solution);
        return solution;
    }

    /** Returns the squared error, on some cases, of the regression that is fitted to others. */
    private static double error(List<DMatrixRMaj> training, List<DMatrixRMaj> heldOut, Setting setting) {
        return IntStream.range(0, training.size() - 1)
                .mapToDouble(face -> {
                    DMatrixRMaj residual = new DMatrixRMaj(ArrayUtils.add(
                            solve(window(training, face, setting.reach()), setting.ridge()).data, -1));
                    return VectorVectorMult_DDRM.innerProdA(residual, window(heldOut, face, 0), residual);
                })
                .sum();
    }
}
