package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;
import transportbench.Fixtures;
import transportbench.analysis.VelocitySection;
import transportbench.base.ProgressMonitor;
import transportbench.compare.SavedComparison;
import transportbench.compare.VelocitySpace;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.io.FolderKind;
import transportbench.job.SimulationJob;
import transportbench.task.Quality;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.builtin.Tasks;

class VelocitySpaceTest extends WindowDriver {
    private List<String> titles() {
        return velocities().stream()
                .flatMap(figure -> figure.readings().stream())
                .map(VelocitySpace.PointDistributions::title)
                .toList();
    }

    private void selectPointsItem(String item) {
        click("#points");
        robot.clickOn(item);
    }

    @Test
    void theVelocitySpaceIsShownAtLaunchAndItsPinsAreSavedWithTheComparison() {
        open();
        awaitDistributions(1);
        assertThat(titles()).containsExactly("Top-right corner (0.99, 0.99)");
        assertThat(velocities().orElseThrow().readings().get(0).entries())
                .extracting(VelocitySpace.Entry::reconstructed)
                .containsExactly(false, true, false);

        click("#pin");
        robot.moveTo(inPanel(0, 0, 0.25, 0.75));
        await(
                "the probe's point",
                () -> titles().equals(List.of("Point (0.25, 0.75)", "A: Top-right corner (0.99, 0.99)")));
        robot.press(KeyCode.CONTROL).clickOn(MouseButton.PRIMARY).release(KeyCode.CONTROL);
        selectPointsItem("Centre");
        select("#velocity-function", 1);
        select("#velocity-section", 3);
        await(
                "three slices",
                () -> titles().size() == 3
                        && titles().get(2).startsWith("B: ")
                        && view().velocities().section() == VelocitySection.SLICE_U);
        ViewOptions view = view();
        dialogAnswer = temp.resolve("saved.json");
        fireMenuItem("Save comparison");
        Fixtures.await("the file", () -> Files.exists(dialogAnswer));

        selectDataset("Double cone");
        assertThat(view().velocities().shown()).isFalse();
        click("#show-velocities");
        await("the word on a continuum", () -> text("#velocity-note").contains("continuum solution"));
        fireMenuItem("Open…");
        await("the same view", () -> figure().isPresent() && view().equals(view));
        awaitDistributions(3);
    }

    @Test
    void aJobSamplesAPointInAShockAndAShippedCaseIncludesSamples() {
        SimulatedTask task = Tasks.named("cylinder");
        Conditions conditions = Fixtures.knudsen(1).with("ma", 5);
        Dataset mine = SimulationJob.plan(
                workspace.pathFor(FolderKind.DATASET, "mine"),
                task,
                List.of(conditions),
                new SolverOptions(Quality.DRAFT, 2, 0),
                1);
        new SimulationJob(mine).run(ProgressMonitor.NONE);
        open();
        selectDataset("Cylinder");
        click("#show-velocities");
        await("a Maxwellian", () -> titles().toString().contains("Before the nose"));
        selectPointsItem("Sampled case: Kn 0.16, Ma 6.2");
        awaitDistributions(1);
        dialogAnswer = temp.resolve("saved.json");
        fireMenuItem("Save comparison");
        Fixtures.await("the file", () -> Files.exists(dialogAnswer));
        assertThat(SavedComparison.read(dialogAnswer).spec().samples())
                .extracting(Dataset::folder)
                .containsExactly(Fixtures.SAMPLES.resolve("cylinder-shock"));

        robot.clickOn("mine");
        await(
                "my dataset",
                () -> comparison().filter(shown -> shown.dataset().size() == 1).isPresent());
        click("#show-velocities");
        await(
                "no samples",
                () -> velocities()
                        .filter(figure ->
                                figure.readings().get(0).entries().get(0).reconstructed())
                        .isPresent());
        click("#sample");
        awaitDistributions(1);
        assertThat(Dataset.open(workspace.pathFor(FolderKind.DATASET, "sampled-1"))
                        .sampledAt())
                .hasSize(1);
    }

    @Test
    void aStateToStateConeShowsItsLevelsAtThePinsAndMapsAnyOfThem() {
        open();
        robot.clickOn(
                robot.from(find(".side.left")).lookup("double-cone-levels").<Node>query());
        await("the levels", () -> levels().isPresent());
        assertThat(find("#velocity-function").isVisible()).isFalse();

        click("#pin");
        await(
                "a pin",
                () -> levels().filter(figure -> figure.points()
                                .title(figure.cells().get(0), figure.view())
                                .startsWith("A: "))
                        .isPresent());
        select("#level", 33 - 2);
        await("the map of level 33", () -> view().field().equals("departure_33"));

        selectDataset("Double cone");
        assertThat(view().field()).isEqualTo("p");
        assertThat(levels()).isEmpty();
    }
}
