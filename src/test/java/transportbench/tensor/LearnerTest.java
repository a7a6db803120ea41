package transportbench.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnerTest {
    /** Three free parameters, pulled towards each example's target by a squared distance. */
    private static Learner learner(Map<String, Array> state) {
        Graph network = new Graph();
        Tensor input = network.input("x", Graph.BATCH, 1);
        Program forward = network.returning(
                network.parameter(Initialiser.constant(0), 1, 3).repeatFor(input));
        Graph loss = new Graph();
        Program distance = loss.returning(loss.input("found", Graph.BATCH, 3)
                .minus(loss.input("wanted", Graph.BATCH, 3))
                .pow(2)
                .sum());
        Learner learner = new Learner(
                Device.CPU, Precision.FLOAT32, new Learner.Problem(forward, List.of(), new int[0], distance), state);
        Stream.of(row(3, 0, -1), row(0, 1, 0.5f), row(-2, -2, 4))
                .forEach(target -> learner.add(new Learner.Example(List.of(row(0)), List.of(target)), true));
        return learner;
    }

    private static Array row(float... values) {
        return new Array(new int[] {1, values.length}, values);
    }

    private static void step(Learner learner, int example) {
        learner.accumulate(List.of(new Learner.Pick(example, 0, 0)));
        learner.update(0.1, 6.5);
    }

    @Test
    void adamWithClippingMatchesPyTorchAcrossASavedState() {
        Map<String, Array> state;
        try (Learner learner = learner(Map.of("p.0", row(1, -2, 0.5f)))) {
            step(learner, 0);
            assertThat(learner.takeLoss()).isEqualTo(4 + 4 + 2.25);
            assertThat(learner.takeLoss()).isZero();
            step(learner, 1);
            state = learner.state();
        }
        try (Learner learner = learner(state)) {
            step(learner, 2);
            // From torch.optim.Adam and clip_grad_norm_ in PyTorch 2.7.1.
            assertThat(learner.weights().parameters().get(0).values())
                    .containsExactly(new float[] {1.0924404f, -1.7264409f, 0.3678281f}, within(1e-6f));
        }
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
