package transportbench.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.Conservation;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.model.Design;
import transportbench.task.FieldScale;
import transportbench.task.Task;
import transportbench.task.Tasks;
import transportbench.tensor.Array;
import transportbench.tensor.Learners;

class PhysicsLossTest {
    private static final double WEIGHT = 0.5;

    @TempDir
    Path temp;

    /** A shipped run's plan on its own data, with the physics loss. */
    private RunManifest plan(String task, String model, Object weight) {
        Settings settings = Fixtures.small(1)
                .with(Setting.SHOTS, 2)
                .with(Setting.BATCH, 1)
                .with(Setting.CLIP, 0)
                .with(Setting.PHYSICS_WEIGHT, weight);
        return Fixtures.plan(
                        Dataset.open(Fixtures.SAMPLES.resolve(task)), model, settings, temp.resolve(model + weight))
                .manifest();
    }

    /** The loss of a "network" that is nothing but its output, so that the gradient is that of the loss itself. */
    private record Free(double loss, float[] gradient) {
        static Free of(RunManifest run, FlowCase reference, Array output) {
            Design design = Design.of(
                    run.encoder().signature(),
                    inputs -> inputs.geometry()
                            .graph()
                            .parameter((k, random) -> output.values()[k], output.shape())
                            .repeatFor(inputs.geometry()));
            try (Stepper stepper = new Stepper(
                    run, design.program(), design.graph().initialWeights(0).named(), index -> reference)) {
                stepper.step(0);
                return new Free(
                        stepper.learner().takeLosses().training(),
                        Learners.firstGradient(stepper.learner()).get(0).values());
            }
        }
    }

    private static FlowCase decode(RunManifest run, FlowCase like, float[] output) {
        int cells = run.grid().cells();
        Map<String, float[]> fields = new LinkedHashMap<>();
        for (FieldScale scale : run.encoder().fields()) {
            DoubleUnaryOperator decoding = scale.decoding(like.conditions());
            int start = fields.size() * cells;
            fields.put(
                    scale.name(),
                    Field.of(like.domain(), cell -> decoding.applyAsDouble(output[start + cell]))
                            .values());
        }
        return new FlowCase(like.conditions(), like.domain(), fields, null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cavity", "cylinder", "double-cone"})
    void itVanishesOnTheReferenceAndElsewhereHasTheValueAndTheGradientOfTheResidual(String name) {
        RunManifest run = plan(name, "fno", WEIGHT);
        Task task = Tasks.named(name);
        FlowCase reference = Dataset.open(Fixtures.SAMPLES.resolve(name)).read(20);
        Array exact = run.encoder().encode(reference).fields();
        Free perfect = Free.of(run, reference, exact);
        assertThat(perfect.loss()).isZero();
        assertThat(IntStream.range(0, exact.values().length).allMatch(k -> perfect.gradient()[k] == 0))
                .isTrue();

        Random random = new Random(1);
        Array guess = Array.of(k -> exact.values()[k] + 0.01 * random.nextGaussian(), exact.shape());
        Conservation conservation = new Conservation(task, reference);
        ToDoubleFunction<float[]> physics =
                output -> WEIGHT * Math.pow(conservation.error(decode(run, reference, output)), 2);
        Free with = Free.of(run, reference, guess);
        Free without = Free.of(plan(name, "fno", 0), reference, guess);
        assertThat(with.loss() - without.loss())
                .isPositive()
                .isCloseTo(physics.applyAsDouble(guess.values()), withinPercentage(0.1));

        int cells = run.grid().cells();
        for (int channel = 0; channel < task.fields().size(); channel++) {
            int field = channel;
            // Along the signs of one field's gradient, so that no error in it can cancel.
            IntToDoubleFunction gradient = k -> k / cells == field ? with.gradient()[k] - without.gradient()[k] : 0;
            DoubleFunction<Double> moved = step -> physics.applyAsDouble(Array.of(
                            k -> guess.values()[k] + step * Math.signum(gradient.applyAsDouble(k)), guess.shape())
                    .values());
            double slope = IntStream.range(0, guess.values().length)
                    .mapToDouble(gradient)
                    .map(Math::abs)
                    .sum();
            assertThat(slope)
                    .as(task.fields().get(field).name())
                    .isCloseTo((moved.apply(4e-3) - moved.apply(-4e-3)) / 8e-3, within(0.02 * slope));
        }
    }

    @Test
    void aModelThatLearnsInPatchesTakesItToo() {
        Dataset cones = Dataset.open(Fixtures.SAMPLES.resolve("double-cone"));
        IntFunction<Float> loss = weight -> Fixtures.train(
                        cones,
                        "pt",
                        Fixtures.small(1).with(Setting.SHOTS, 1).with(Setting.PHYSICS_WEIGHT, weight),
                        temp.resolve("pt" + weight))
                .history()
                .get(0)
                .trainLoss();
        assertThat(loss.apply(1)).isFinite().isGreaterThan(loss.apply(0));
    }
}
