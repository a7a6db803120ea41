package transportbench.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.model.inference.Surrogate;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;

/** Checks how much of an airfoil's shape each model can see. */
class ShapeInputTest {
    private static final Task AIRFOIL = Tasks.named("airfoil");
    private static final Grid GRID = new Grid(18, 24, new Bounds(-0.2, 1.2, -0.3, 0.3));

    @TempDir
    Path temp;

    private Dataset dataset() {
        List<Conditions> cases = AIRFOIL.cases().table().subList(0, 5);
        return Dataset.create(
                temp.resolve("data"),
                AIRFOIL,
                GRID,
                new DatasetProvenance.Simulated(SolverOptions.DEFAULT, 1, 0),
                cases,
                dataset -> {
                    for (int index = 0; index < cases.size(); index++) {
                        Domain domain = AIRFOIL.domain(GRID, cases.get(index));
                        Field distance = Field.of(
                                domain, cell -> domain.requireBody().distance(GRID.x(cell % 24), GRID.y(cell / 24)));
                        Map<String, float[]> fields = new LinkedHashMap<>();
                        AIRFOIL.fields().learned().forEach(quantity -> fields.put(quantity.name(), distance.values()));
                        dataset.write(index, new FlowCase(cases.get(index), domain, fields, null));
                    }
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"unet", "fno", "deeponet", "vit", "ae", "pt"})
    void aSubCellShapeChangeAltersThePredictionUnlessTheInputIsMaskOnly(String model) {
        Dataset dataset = dataset();
        Conditions shape = dataset.cases().get(0);
        Map<String, Double> nudged = new LinkedHashMap<>(shape.values());
        nudged.merge("b4", 1e-3, Double::sum);
        assertThat(AIRFOIL.domain(GRID, new Conditions(nudged)).fluid())
                .isEqualTo(AIRFOIL.domain(GRID, shape).fluid());

        for (boolean maskOnly : new boolean[] {false, true}) {
            TrainingOptions options =
                    maskOnly ? Fixtures.small(2).with(TrainingOption.MASK_ONLY, true) : Fixtures.small(2);
            try (Surrogate surrogate = Fixtures.train(
                            dataset, model, options.with(TrainingOption.BUDGET, "60k"), temp.resolve("run" + maskOnly))
                    .load()) {
                List<float[]> results = Stream.of(shape, new Conditions(nudged))
                        .map(conditions -> surrogate
                                .predict(conditions, AIRFOIL.domain(GRID, conditions))
                                .values("T"))
                        .toList();
                assertThat(Arrays.equals(results.get(0), results.get(1))).isEqualTo(maskOnly);
            }
        }
    }
}
