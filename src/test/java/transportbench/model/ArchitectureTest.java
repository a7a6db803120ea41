package transportbench.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import transportbench.base.UserException;
import transportbench.tensor.Array;
import transportbench.tensor.Example;
import transportbench.tensor.Graph;
import transportbench.tensor.Learner;
import transportbench.tensor.Learners;
import transportbench.tensor.Precision;
import transportbench.tensor.Program;
import transportbench.tensor.Weights;

/** What must hold for every architecture in the registry. */
class ArchitectureTest {
    /** Odd and not square. */
    private static final Signature SMALL = new Signature(2, 2, 2, 3, 11, 18);

    static Stream<Named<Architecture>> architectures() {
        return Models.ALL.stream()
                .filter(Architecture.class::isInstance)
                .map(model -> Named.of(model.name(), (Architecture) model));
    }

    private static Array noise(long seed, int... shape) {
        Random random = new Random(seed);
        return Array.of(k -> 2 * random.nextDouble() - 1, shape);
    }

    private static Design small(Architecture architecture, Signature signature) {
        return architecture.design(signature, Budget.solve(architecture, Preset.QUICK, signature, 40_000));
    }

    /** Two cases of noise, and the mean squared distance from them. */
    private static Learner learner(Design design, Signature signature, Weights weights, Precision precision) {
        int rows = signature.rows();
        int columns = signature.columns();
        Graph loss = new Graph();
        int[] shape = {Graph.BATCH, signature.fields(), rows, columns};
        Program mse = loss.returning(loss.input("found", shape)
                .minus(loss.input("wanted", shape))
                .pow(2)
                .sum()
                .times(1.0 / signature.cells()));
        List<Example> examples = IntStream.rangeClosed(1, 2)
                .mapToObj(k -> new Example(
                        List.of(
                                noise(k, 1, signature.conditions()),
                                noise(10 + k, 1, signature.geometry(), rows, columns)),
                        List.of(noise(20 + k, 1, signature.fields(), rows, columns))))
                .toList();
        return Learners.of(
                design.program(),
                List.of(noise(0, 1, signature.coordinates(), rows, columns)),
                mse,
                examples,
                2,
                0,
                precision,
                weights);
    }

    private static List<Array> gradients(Design design, Signature signature, Precision precision) {
        try (Learner learner = learner(design, signature, design.graph().initialWeights(1), precision)) {
            Learners.learn(learner, 0, 0, 1);
            return Learners.firstGradient(learner);
        }
    }

    private static double norm(Array array) {
        return Math.sqrt(IntStream.range(0, array.values().length)
                .mapToDouble(k -> Math.pow(array.values()[k], 2))
                .sum());
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void everyParameterGetsAGradientOnAnyGridFromParametersOrAShape(Architecture architecture) {
        for (Signature signature : List.of(
                SMALL,
                new Signature(3, 1, 2, 4, 17, 140),
                new Signature(1, 1, 6, 2, 6, 3),
                new Signature(0, 2, 2, 4, 12, 7))) {
            assertThat(gradients(small(architecture, signature), signature, Precision.FLOAT32))
                    .isNotEmpty()
                    .allSatisfy(
                            gradient -> assertThat(norm(gradient)).isPositive().isFinite());
        }
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void gradientsMatchFiniteDifferences(Architecture architecture) {
        Design design = small(architecture, SMALL);
        Weights start = design.graph().initialWeights(1);
        List<Array> gradients = gradients(design, SMALL, Precision.FLOAT32);
        // Along its own gradient, a parameter changes the loss at the rate of that gradient's norm.
        for (int k = 0; k < gradients.size(); k += 3) {
            double slope = norm(gradients.get(k));
            double step = Math.min(0.01, 0.002 / slope);
            double difference = lossAt(design, start, k, gradients.get(k), step / slope)
                    - lossAt(design, start, k, gradients.get(k), -step / slope);
            assertThat(difference / (2 * step)).as("parameter " + k).isCloseTo(slope, within(0.02 * slope + 1e-4));
        }
    }

    private static double lossAt(Design design, Weights start, int moved, Array direction, double distance) {
        List<Array> parameters = new ArrayList<>(start.parameters());
        float[] values = parameters.get(moved).values();
        parameters.set(moved, Array.of(k -> values[k] + distance * direction.values()[k], direction.shape()));
        try (Learner learner = learner(design, SMALL, new Weights(parameters, start.constants()), Precision.FLOAT32)) {
            return Learners.loss(learner, 0, 1);
        }
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void bfloat16GivesNearlyTheSameGradients(Architecture architecture) {
        Design design = small(architecture, SMALL);
        double exact = gradients(design, SMALL, Precision.FLOAT32).stream()
                .mapToDouble(ArchitectureTest::norm)
                .sum();
        double rough = gradients(design, SMALL, Precision.BFLOAT16).stream()
                .mapToDouble(ArchitectureTest::norm)
                .sum();
        assertThat(rough).isNotEqualTo(exact).isCloseTo(exact, withinPercentage(5));
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void sizesMeetTheBudgetWithinFivePercent(Architecture architecture) {
        Signature cavity = new Signature(1, 1, 2, 10, 50, 50);
        Signature cone = new Signature(3, 1, 2, 4, 17, 384);
        SoftAssertions softly = new SoftAssertions();
        for (Signature signature :
                List.of(cavity, cone, new Signature(2, 1, 2, 4, 128, 192), new Signature(14, 2, 2, 4, 128, 128))) {
            for (long budget : List.of(architecture.defaults(Preset.PAPER).budget(), 33_000_000L)) {
                softly.assertThat(count(architecture, Preset.PAPER, signature, budget))
                        .as(signature.toString())
                        .isCloseTo(budget, withinPercentage(5));
            }
        }
        softly.assertThat(count(architecture, Preset.QUICK, cavity, 150_000)).isCloseTo(150_000, withinPercentage(5));
        softly.assertAll();
    }

    private static long count(Architecture architecture, Preset preset, Signature signature, long budget) {
        return architecture
                .design(signature, Budget.solve(architecture, preset, signature, budget))
                .graph()
                .parameterCount();
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void aBudgetTooSmallForTheStructureNamesTheLeast(Architecture architecture) {
        assertThatThrownBy(() -> Budget.solve(architecture, Preset.PAPER, SMALL, 50))
                .isInstanceOf(UserException.class)
                .hasMessageMatching(".*too small for .* has \\d+ parameters; give a budget.*");
    }
}
