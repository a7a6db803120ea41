package transportbench.model.warp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CovarianceSearchTest {
    private static DMatrixRMaj metric(int count, int dimensions, Random random, ToDoubleFunction<double[]> function) {
        double[][] points = IntStream.range(0, count)
                .mapToObj(n -> random.doubles(dimensions, -1, 1).toArray())
                .toArray(double[][]::new);
        double[] values = Arrays.stream(points).mapToDouble(function).toArray();
        double mean = Arrays.stream(values).average().orElseThrow();
        return CovarianceSearch.best(
                        points,
                        DenseMatrices.of(count, 1, (n, output) -> values[n] - mean),
                        IntStream.range(0, count).boxed().toList())
                .metric();
    }

    private static double inverseLengthScale(DMatrixRMaj metric, double... direction) {
        return NormOps_DDRM.normF(DenseMatrices.product(metric, new DMatrixRMaj(direction)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSmoothFunctionOfFewPointsKeepsALengthScaleThatSpansTheirGaps(int seed) {
        DMatrixRMaj metric = metric(6, 2, new Random(seed), point -> point[0] + 0.5 * point[1] * point[1]);

        assertThat(1 / NormOps_DDRM.normP2(metric)).isGreaterThan(0.3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void tenPointsRevealTheOneCombinationOfThreeParametersThatMatters(int seed) {
        DMatrixRMaj metric = metric(10, 3, new Random(seed), point -> Math.tanh(point[0] + point[2]));

        assertThat(inverseLengthScale(metric, 1, 0, 1)).isGreaterThan(3 * inverseLengthScale(metric, 1, 0, -1));
    }
}
