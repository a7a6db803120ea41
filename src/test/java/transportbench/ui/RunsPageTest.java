package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.controlsfx.control.NotificationPane;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.plot.core.Curve;
import transportbench.plot.core.Theme;
import transportbench.plot.runs.SettingChart;
import transportbench.plot.runs.SettingChartGrid;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.runtable.RunColumn;
import transportbench.sweep.Sweep;
import transportbench.sweep.SweepFixtures;
import transportbench.ui.common.FigureView;

class RunsPageTest extends WindowDriver {
    private Dataset dataset;

    /** Three networks that differ in their learning rate; the last also in its seed. */
    private void openOnThreeRuns() {
        dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 5);
        train("slow", "0.0001", 0);
        train("middle", "0.001", 0);
        train("fast", "0.01", 7);
        openRuns("mine");
        await(
                "their errors",
                () -> errorChart().filter(chart -> chart.plotted().size() == 3).isPresent());
    }

    private void train(String name, String rate, int seed) {
        Fixtures.train(
                dataset,
                "deeponet",
                Fixtures.small(3).with(TrainingOption.LR, rate).with(TrainingOption.SEED, seed),
                folder(name));
    }

    private Path folder(String name) {
        return workspace.pathFor(FolderKind.RUN, name);
    }

    private void openRuns(String filter) {
        launch();
        click("#show-runs");
        type("#run-filter", filter);
        await("the filtered runs", () -> text("#run-count").matches("[1-9]\\d* of .*"));
    }

    /** Returns the cells of the table's first column that are on screen, from the top. */
    private List<TableCell<?, ?>> nameCells() {
        TableView<?> table = (TableView<?>) find("#runs-table");
        return table.lookupAll(".table-cell").stream()
                .<TableCell<?, ?>>map(node -> (TableCell<?, ?>) node)
                .filter(cell -> table.getColumns().indexOf(cell.getTableColumn()) == 0
                        && !cell.isEmpty()
                        && cell.getTableRow().isVisible())
                .sorted(Comparator.comparingInt(TableCell::getIndex))
                .toList();
    }

    private void awaitRows(String... names) {
        await(
                "the rows " + List.of(names),
                () -> nameCells().stream().map(TableCell::getText).toList().equals(List.of(names)));
    }

    private TableCell<?, ?> cell(String name) {
        Callable<Optional<TableCell<?, ?>>> lookup = () ->
                nameCells().stream().filter(cell -> cell.getText().equals(name)).findFirst();
        await(name, () -> lookup.call().isPresent());
        return WaitForAsyncUtils.waitForAsyncFx(60_000, lookup).orElseThrow();
    }

    private void tick(String name) {
        robot.clickOn(cell(name).lookup(".check-box"));
    }

    private List<String> differences() {
        TableView<?> table = (TableView<?>) find("#run-settings");
        return IntStream.range(0, table.getItems().size())
                .mapToObj(row -> table.getColumns().stream()
                        .map(column -> String.valueOf(column.getCellData(row)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private Optional<SettingChart> errorChart() {
        return Optional.of(((FigureView) find("#run-errors")).painted())
                .filter(SettingChart.class::isInstance)
                .map(SettingChart.class::cast);
    }

    @Test
    void anOpenedSweepListsItsTrialsAndPlotsThemAgainstEachSetting() {
        dataset = Fixtures.dataset(temp.resolve("data"), 10);
        Sweep sweep = SweepFixtures.plan(dataset, temp.resolve("rates"), "", "lr=1e-9,0.01,1e30", "batch=2");
        SweepFixtures.run(sweep);
        launch();
        dialogAnswer = sweep.folder().trial("trial-1");
        fireMenuItem("Open folder");

        awaitRows("data (4)", "rates-final", "trial-2 ★", "trial-1", "trial-3");
        await(
                "the summary",
                () -> text("#sweep-summary").matches("2 of 3 trials done, 1 diverged. Chosen: lr=0.01 .*test error.*"));
        await(
                "the charts",
                () -> ((FigureView) find("#run-errors")).painted() instanceof SettingChartGrid grid
                        && grid.csv()
                                .matches("run,lr,batch,validation_error\\Rtrial-2,0.01,2,.+\\Rtrial-1,1e-9,2,.+\\R"));
        tick("trial-3");
        await("the reason", () -> text("#run-problem").contains("NaN or infinite"));
        click("#compare-runs");
        await("the refusal", () -> text("#runs-mistake").contains("cannot be compared"));

        click("#new-sweep");
        type("#values-0", "0.1..1");
        await("the mistake", () -> text("#mistake").contains("add a count"));
        assertThat(AtomicFiles.list(sweep.folder().trial("trial-2")))
                .map(AtomicFiles::fileName)
                .noneMatch(name -> name.contains("scores"));
    }

    private List<Curve> lossCurves() {
        return chart("#run-losses").stream()
                .flatMap(chart -> chart.curves().stream())
                .filter(curve -> curve.x().length > 0)
                .toList();
    }

    @Test
    void theTableFiltersGroupsSortsAndCollapses() {
        openRuns("cylinder error<5 error>2");
        awaitRows("cylinder (3)", "cylinder-fno", "cylinder-deeponet", "cylinder-ae");
        robot.clickOn("Test error");
        awaitRows("cylinder (3)", "cylinder-ae", "cylinder-deeponet", "cylinder-fno");
        robot.clickOn("Test error");
        awaitRows("cylinder (3)", "cylinder-fno", "cylinder-deeponet", "cylinder-ae");

        select("#run-grouping", 1 + RunColumn.SETTINGS.indexOf(RunColumn.withKey("batch")));
        awaitRows("Batch: 4 (2)", "cylinder-fno", "cylinder-ae", "Batch: 16 (1)", "cylinder-deeponet");
        robot.clickOn(cell("Batch: 4 (2)").lookup(".run-mark"));
        awaitRows("Batch: 4 (2)", "Batch: 16 (1)", "cylinder-deeponet");
        tick("Batch: 4 (2)");
        await("the whole group", () -> text("#run-count").contains("2 selected"));

        type("#run-filter", "rate<1");
        await("the mistake", () -> text("#runs-mistake").contains("rate"));
        awaitRows("Batch: 4 (2)", "Batch: 16 (1)", "cylinder-deeponet");
    }

    @Test
    void selectedRunsShowTheirLossesAndDifferencesAndGoToTheComparison() {
        openOnThreeRuns();
        tick("slow");
        tick("fast");

        await("the differences", () -> text("#run-details-title").equals("2 differences in 2 runs"));
        assertThat(differences()).startsWith("Seed 0 7", "Learning rate 1e-4 0.01");
        await("two curves", () -> lossCurves().size() == 2);
        assertThat(lossCurves())
                .allSatisfy(curve -> assertThat(curve.y())
                        .containsExactly(Run.open(folder(curve.label())).history().stream()
                                .mapToDouble(EpochRecord::trainLoss)
                                .toArray()));
        Map<String, Color> colours = lossCurves().stream().collect(Collectors.toMap(Curve::label, Curve::colour));
        robot.moveTo(find("#run-losses"));
        await("the readout", () -> text(".readout").matches(".*slow: \\S+ at epoch 2.*"));

        click("#compare-runs");
        await("the comparison", () -> runLabels().equals(List.of("slow", "fast")));
        assertThat(comparison().orElseThrow().predictions())
                .allSatisfy(prediction ->
                        assertThat(Theme.seriesColour(prediction.colour())).isEqualTo(colours.get(prediction.label())));
    }

    @Test
    void aDotOfTheErrorChartSelectsItsRun() {
        openOnThreeRuns();
        select("#error-axis", RunColumn.SETTINGS.indexOf(RunColumn.withKey("lr")));
        await("the axis", () -> errorChart().orElseThrow().setting().key().equals("lr"));
        FigureView view = (FigureView) find("#run-errors");
        SettingChart.Dot rightmost = Collections.max(
                errorChart().orElseThrow().dotsIn(view.getWidth(), view.getHeight()),
                Comparator.comparingDouble(SettingChart.Dot::x));

        // The dots are located in the background, so an early click may find none.
        Fixtures.await("the selection", () -> {
            robot.clickOn(view.localToScreen(rightmost.x(), rightmost.y()));
            return text("#run-details-title").equals("fast");
        });
        await("its ring", () -> errorChart().orElseThrow().marked().equals(Set.of(folder("fast"))));
    }

    @Test
    void aRunIsRenamedDeletedAndRestoredFromTheKeyboard() {
        dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 5);
        train("first", "0.001", 0);
        byte[] weights = Fixtures.weights(folder("first"));
        openRuns("mine");
        robot.clickOn(cell("first"));

        robot.type(KeyCode.F2);
        await(
                "the focus on the name",
                () -> find("#run-name") != null
                        && stage.getScene().getFocusOwner().equals(find("#run-name")));
        type("#run-name", "Wide_net <b>");
        robot.interact(() -> ((TextArea) find("#run-note")).setText("Worth more epochs."));
        robot.type(KeyCode.ENTER);
        awaitRows("mine (1)", "Wide_net <b>");
        await("the note", () -> text("#run-details-note").equals("Worth more epochs."));

        robot.clickOn(cell("Wide_net <b>")).type(KeyCode.DELETE);
        await("the offer to undo", () -> notificationText().equals("Wide_net <b> is now in the trash."));
        assertThat(folder("first")).doesNotExist();
        awaitRows();
        robot.push(KeyCode.CONTROL, KeyCode.Z);
        awaitRows("mine (1)", "Wide_net <b>");
        assertThat(Fixtures.weights(folder("first"))).isEqualTo(weights);
        await("the note again", () -> text("#run-details-note").equals("Worth more epochs."));

        robot.type(KeyCode.ENTER);
        await("its name in the comparison", () -> runLabels().equals(List.of("Wide_net <b>")));
    }

    @Test
    void aDeletedRunComesBackByUndoOrFromTheTrashUntilThatIsEmptied() {
        dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 5);
        Fixtures.train(dataset, "mean", TrainingOptions.NONE, folder("first"));
        openRuns("mine");
        tick("first");
        click("#delete-runs");
        click(".notification-bar .button-bar .button");
        awaitRows("mine (1)", "first");

        deleteAndOpenTheTrash();
        click("#restore-run");
        awaitRows("mine (1)", "first");

        deleteAndOpenTheTrash();
        click("#empty-trash");
        click("#confirm");
        await("an empty trash", () -> AtomicFiles.list(temp.resolve("trash")).isEmpty());
        assertThat(folder("first")).doesNotExist();
    }

    private void deleteAndOpenTheTrash() {
        await("the restored run's selection", () -> text("#run-count").contains("1 selected"));
        click("#delete-runs");
        awaitRows();
        click("#show-trash");
    }

    @Test
    void aDamagedRunIsReportedAndHidesNoOther() {
        dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 5);
        Stream.of("whole", "no-weights", "no-manifest")
                .forEach(name -> Fixtures.train(dataset, "mean", TrainingOptions.NONE, folder(name)));
        Fixtures.truncate(folder("no-weights").resolve("weights.safetensors"));
        Fixtures.truncate(folder("no-manifest").resolve("run.json"));
        openRuns("mine");

        awaitRows("mine (2)", "whole", "no-weights");
        assertThat(text("#unreadable-folders")).startsWith("1 folder cannot be listed");
        tick("no-weights");
        await("the reason", () -> text("#run-problem").contains("weights.safetensors"));
    }

    @Test
    void samplesAreNotDeletedAndRunsOfTwoDatasetsAreNotCompared() {
        openRuns("model=ae");
        robot.clickOn(cell("airfoil-ae"));
        await("its origin", () -> text("#run-origin").contains("read-only sample"));
        Color first = awaitOnlyCurve();
        robot.push(KeyCode.SHIFT, KeyCode.DOWN);
        await("two curves", () -> lossCurves().size() == 2);
        assertThat(lossCurves().get(0).colour())
                .as("a selected run keeps its colour")
                .isEqualTo(first);

        click("#delete-runs");
        await(
                "the refusal",
                () -> text("#runs-mistake")
                        .contains("read-only sample, so it cannot be deleted here. Nothing was deleted."));
        click("#compare-runs");
        assertThat(text("#runs-mistake")).contains("2 datasets");
        assertThat(find("#train-again").isDisabled()).isTrue();
    }

    private Color awaitOnlyCurve() {
        await("one curve", () -> lossCurves().size() == 1);
        return lossCurves().get(0).colour();
    }

    @Test
    void trainingAgainChangesOnlyWhatWasEditedAndItsNotificationLeadsToTheRun() {
        dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 5);
        train("first", "0.002", 4);
        openRuns("mine");
        tick("first");
        click("#train-again");
        await("the filled form", () -> text("#summary").contains("No setting differs from first."));
        type("#lr", "0.005");
        type("#name", "second");
        await("the change", () -> text("#summary").contains("Changed: Learning rate 0.002 → 0.005."));
        click("#start");
        await("both runs", () -> text("#run-details-title").equals("1 difference in 2 runs"));
        assertThat(differences()).startsWith("Learning rate 0.002 0.005");

        type("#run-filter", "airfoil");
        click("#show-cases");
        await("the notification", () -> notificationText().equals("second has finished."));
        robot.interact(() -> ((NotificationPane) find("#job-notification"))
                .getActions().stream()
                        .filter(action -> action.getText().equals("Show in Runs"))
                        .forEach(action -> action.handle(new ActionEvent())));
        await(
                "the run",
                () -> text("#run-details-title").equals("second")
                        && find("#runs").getParent().isVisible());
        assertThat(cell("second").getTableRow().isSelected()).isTrue();
    }
}
