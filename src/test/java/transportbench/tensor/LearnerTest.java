package transportbench.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnerTest {
    static final Map<String, Array> START = Map.of("p.0", row(1, -2, 0.5f));

    private static final List<Example> EXAMPLES = Stream.of(row(3, 0, -1), row(0, 1, 0.5f), row(-2, -2, 4))
            .map(target -> new Example(List.of(row(0)), List.of(target)))
            .toList();
    private static final Batching BATCHING = new Batching(3, 3, Set.of(1, 2), Set.of(1), 1);

    /** Three free parameters, pulled towards each example's target by a squared distance. */
    private static Problem problem() {
        Graph network = new Graph();
        Tensor input = network.input("x", Graph.BATCH, 1);
        Program forward = network.returning(
                network.parameter(Initialiser.constant(0), 1, 3).repeatFor(input));
        Graph loss = new Graph();
        Program distance = loss.returning(loss.input("found", Graph.BATCH, 3)
                .minus(loss.input("wanted", Graph.BATCH, 3))
                .pow(2)
                .sum());
        return new Problem(forward, List.of(), distance, 0, EXAMPLES.get(0), new int[0], 6.5);
    }

    static Learner learner(Map<String, Array> state, Launcher launcher) {
        Learner learner = new Learner(Device.CPU, Precision.FLOAT32, problem(), BATCHING, state, launcher);
        learner.store(0, EXAMPLES);
        return learner;
    }

    private static Array row(float... values) {
        return new Array(new int[] {1, values.length}, values);
    }

    @Test
    void adamWithClippingMatchesPyTorchAcrossASavedState() {
        Map<String, Array> state;
        try (Learner learner = learner(START, Launcher.on(Device.CPU))) {
            Learners.learn(learner, 0.1, 0);
            assertThat(learner.takeLosses().training()).isEqualTo(4 + 4 + 2.25);
            assertThat(learner.takeLosses().training()).isZero();
            Learners.learn(learner, 0.1, 1);
            state = learner.state();
        }
        try (Learner learner = learner(state, Launcher.on(Device.CPU))) {
            Learners.learn(learner, 0.1, 2);
            // From torch.optim.Adam and clip_grad_norm_ in PyTorch 2.7.1.
            assertThat(learner.weights().parameters().get(0).values())
                    .containsExactly(new float[] {1.0924404f, -1.7264409f, 0.3678281f}, within(1e-6f));
        }
    }

    /** A tensor's value reaches the host, or a shape, only through one of these calls. */
    @Test
    void aStepTakesNoArgumentAndReadsNoValueOnTheHost() {
        String source = new StepProgram(
                        problem(),
                        BATCHING,
                        new ParameterLayout(List.of(START.get("p.0"))),
                        Precision.BFLOAT16,
                        Device.CUDA)
                .program(false)
                .source();
        assertThat(source.substring(source.indexOf("def advance")))
                .contains(
                        "def learn_1(self: __torch__.M) ",
                        "def learn_2(self: __torch__.M) ",
                        "def score_1(self: __torch__.M) ")
                .doesNotContainPattern("\\b(int|float|bool|item|tolist|cpu|tensor|nonzero|masked_select|unique)\\(")
                .doesNotContain("self.staging");
    }

    @Test
    void aConvolutionsWeightKeepsItsOrderThroughTheFlatLayout() {
        Array weight = Array.of(k -> k, 2, 3, 2, 4);
        ParameterLayout layout = new ParameterLayout(List.of(row(7), weight));
        Array flat = layout.pack(List.of(row(7), weight));
        assertThat(flat.values()).containsSequence(0, 8, 16, 1, 9, 17);
        assertThat(layout.unpack(flat)).usingRecursiveComparison().isEqualTo(List.of(row(7), weight));
    }

    @Test
    void safetensorsKeepValuesAndHalveOnlyParameters(@TempDir Path temp) {
        Path file = temp.resolve("weights.safetensors");
        Array third = Array.of(k -> 1 / 3.0 + k, 2, 3);
        Safetensors.writeHalved(file, new Weights(List.of(third), List.of(third)));
        Weights read = Weights.from(Safetensors.read(file));
        assertThat(read.constants().get(0)).usingRecursiveComparison().isEqualTo(third);
        assertThat(read.parameters().get(0).values()[0]).isEqualTo(0.33325195f);
    }
}
