package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import transportbench.Fixtures;
import transportbench.base.ProgressMonitor;
import transportbench.compare.PerCaseErrors;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Leaderboard;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.JobStatus;
import transportbench.plot.cases.CaseErrorMap;
import transportbench.plot.core.LineChart;
import transportbench.run.Run;
import transportbench.run.config.TrainingOption;
import transportbench.train.Trainer;
import transportbench.ui.common.FigureView;
import transportbench.workspace.Workspace;

/** Tests the Scorecard, Leaderboard and Cases pages in the real window. */
class ScorePagesTest extends WindowDriver {
    /** Opens the window on a workspace that has only one task's samples. */
    private void openOn(String task, String section) {
        workspace = new Workspace(
                workspace.root(),
                workspace.sampleFolders().stream()
                        .filter(folder -> AtomicFiles.fileName(folder).startsWith(task))
                        .toList());
        launch();
        await("the first comparison", () -> comparison().isPresent());
        showLeftColumn();
        show(section);
    }

    private void show(String section) {
        robot.interact(() -> ((ToggleButton) find("#show-" + section)).fire());
    }

    private boolean isShown(String section) {
        return ((ToggleButton) find("#show-" + section)).isSelected();
    }

    private void tick(String... runs) {
        robot.interact(() -> Stream.of(runs).forEach(run -> ((CheckBox) find("#tick-" + run)).fire()));
    }

    private List<Node> all(String selector) {
        return List.copyOf(stage.getScene().getRoot().lookupAll(selector));
    }

    private Optional<Node> named(String selector, String part) {
        return all(selector).stream()
                .filter(node -> node.getAccessibleText().contains(part))
                .findFirst();
    }

    /** Waits for a node whose accessible name has that part, and gives it the focus. */
    private Node focus(String selector, String part) {
        await(part, () -> named(selector, part).isPresent());
        robot.interact(() -> named(selector, part).orElseThrow().requestFocus());
        return focused();
    }

    private Node focused() {
        return stage.getScene().getFocusOwner();
    }

    private void awaitFlow(int index, String field) {
        await(
                field + " of case " + index,
                () -> isShown("compare")
                        && comparison().orElseThrow().index() == index
                        && view().field().equals(field));
    }

    @Test
    void theScorecardsFiguresLeadToTheirEvidenceByKeyboardAndMouse() {
        openOn("airfoil", "scorecard");
        focus(".verdict", "FNO is the better of the 2 runs, by less than the noise floor");
        assertThat(named(".verdict", "FNO loses to the POD baseline")).isPresent();
        robot.type(KeyCode.TAB, 5);
        assertThat(focused().getAccessibleText()).isEqualTo("FNO, Error: 1.94%, the lowest of the runs");
        robot.type(KeyCode.END);
        assertThat(focused().getAccessibleText()).isEqualTo("Noise floor, Error: 1.64%");
        robot.type(KeyCode.HOME, KeyCode.RIGHT, KeyCode.DOWN, KeyCode.DOWN, KeyCode.DOWN);
        assertThat(focused().getAccessibleText()).isEqualTo("U-Net, Worst test case: 2.85% case 90, v");
        assertThat(comparison().orElseThrow().index())
                .as("the arrows did not step the case")
                .isZero();
        assertThat(all(".score")).filteredOn(Node::isFocusTraversable).containsExactly(focused());
        robot.type(KeyCode.ENTER);
        awaitFlow(90, "v");

        show("scorecard");
        robot.clickOn(focus(".score", "FNO, Training time: 3 min 10 s"));
        await(
                "the loss curves",
                () -> isShown("compare")
                        && find("#losses") != null
                        && chart("#losses").isPresent());

        show("scorecard");
        focus(".score", "Noise floor, Density");
        robot.type(KeyCode.ENTER);
        awaitFlow(0, "rho");

        show("scorecard");
        focus(".verdict", "is the better of");
        robot.type(KeyCode.ENTER);
        await(
                "the paired differences",
                () -> isShown("cases") && text("#verdict").contains("FNO is better"));
        assertThat(((ComboBox<?>) named("#cases .combo-box", "First run").orElseThrow()).getValue())
                .isEqualTo("FNO");
    }

    @Test
    void sixRunsFitASmallWindowAndABaselineReplacesTheWorstOfThem() {
        openOn("airfoil", "scorecard");
        robot.interact(() -> {
            stage.setWidth(1366);
            stage.setHeight(768);
        });
        tick("airfoil-ae", "airfoil-vit", "airfoil-deeponet", "airfoil-pt");
        focus(".verdict", "Autoencoder is the best of the 6 runs");
        await(
                "the layout",
                () -> all(".score").stream()
                        .allMatch(cell -> cell.getLayoutBounds().getWidth() > 0));
        robot.interact(() -> assertThat(all("#scorecard .scores .label")).allSatisfy(label -> {
            assertThat(((Text) label.lookup(".text")).getText()).isEqualTo(((Label) label).getText());
            assertThat(label.localToScene(label.getLayoutBounds()).getMaxX()).isLessThan(1366);
        }));

        robot.doubleClickOn(focus(".verdict", "Autoencoder loses to the POD baseline"));
        await("the baseline as a model", () -> isShown("compare") && runLabels().contains("POD"));

        assertThat(runLabels()).hasSize(6).doesNotContain("Point Transformer");
        assertThat(AtomicFiles.list(workspace.root().resolve("runs"))).hasSize(1);
        show("scorecard");
        focus(".verdict", "Autoencoder is the best of the 5 runs");
        assertThat(all(".score")).extracting(Node::getAccessibleText).containsOnlyOnce("POD, Error: 1.74%");
    }

    @Test
    void theScorecardHasTheLoadsWithTheirParityPlotsAndTheWallsChartShowsThem() {
        openOn("cylinder", "scorecard");
        focus(".score", "FNO, Drag coefficient");
        assertThat(robot.from(find(".load-charts"))
                        .lookup((Node node) -> node instanceof FigureView)
                        .queryAll())
                .hasSize(4);

        robot.type(KeyCode.ENTER);
        await(
                "the loads",
                () -> isShown("compare")
                        && comparison()
                                        .orElseThrow()
                                        .predictions()
                                        .get(0)
                                        .flow()
                                        .wall()
                                != null);
        chooseFromMenu("#wall-load", "Heat flux");

        await(
                "the heat flux",
                () -> ((FigureView) find("#wall-chart")).painted() instanceof LineChart chart
                        && chart.yAxis().label().startsWith("q")
                        && chart.curves().size() == 3);
    }

    @Test
    void aLongScorecardScrollsWithTheFocusAndLeadsToTheVelocitySpace() {
        openOn("cavity", "scorecard");
        focus(".verdict", "FNO + f's distribution has a lower error than Grad's");
        assertThat(named(".verdict", "There is no noise floor")).isPresent();
        assertThat(named(".score", "U-Net, Departure: not predicted")).isPresent();
        resize(1366, 620);
        focus(".score", "U-Net, Error");
        robot.type(KeyCode.DOWN, 21);
        assertThat(focused().getAccessibleText()).startsWith("U-Net, Prediction time");
        await(
                "the last row in view",
                () -> focused().localToScene(focused().getLayoutBounds()).getMaxY() <= 620.5);
        focus(".verdict", "FNO + f's distribution");

        robot.type(KeyCode.ENTER);

        await("the velocity space", () -> isShown("compare") && velocities().isPresent());
    }

    @Test
    void runsThatFailedOrStillTrainAreNamedAndLeftOutOfTheVerdict() {
        Dataset dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 10);
        Fixtures.train(dataset, "deeponet", Fixtures.small(1), workspace.pathFor(FolderKind.RUN, "done"));
        Run damaged = Fixtures.train(dataset, "ae", Fixtures.small(1), workspace.pathFor(FolderKind.RUN, "damaged"));
        Fixtures.truncate(damaged.folder().resolve("weights.safetensors"));
        Run failed = Fixtures.plan(dataset, "unet", Fixtures.small(1), workspace.pathFor(FolderKind.RUN, "failed"));
        Json.write(
                failed.folder().resolve("progress.json"),
                new JobStatus(JobState.FAILED, 0, 0, 1, -1, "The disk is full."));
        new Job(Fixtures.plan(dataset, "fno", Fixtures.small(100_000), workspace.pathFor(FolderKind.RUN, "long"))
                        .folder())
                .enqueue();
        openOn("none", "scorecard");
        tick("failed");

        await(
                "the remarks",
                () -> named(".verdict", "FNO is still training").isPresent()
                        && named(".verdict", "DeepONet has an error of").isPresent());

        assertThat(named(".verdict", "U-Net has failed. It saved no weights, so it has no scores. The disk is full."))
                .isPresent();
        assertThat(text("#scorecard-problem")).contains("Autoencoder could not be scored", "weights.safetensors");
        assertThat(text("#scorecard .column-head")).contains("DeepONet").doesNotContain("FNO", "U-Net", "Autoencoder");
    }

    @Test
    void aStoppedRunIsScoredAsItStandsAndAnotherSplitGetsItsOwnScorecard() {
        Dataset dataset = Fixtures.dataset(workspace.pathFor(FolderKind.DATASET, "mine"), 10);
        Fixtures.train(
                dataset,
                "ae",
                Fixtures.small(1).with(TrainingOption.VALIDATION, 0.2),
                workspace.pathFor(FolderKind.RUN, "sliced"));
        Run stopped =
                Fixtures.plan(dataset, "deeponet", Fixtures.small(1000), workspace.pathFor(FolderKind.RUN, "stopped"));
        AtomicInteger epochs = new AtomicInteger();
        Trainer.run(
                stopped, ProgressMonitor.of((done, total, detail) -> epochs.set((int) done), () -> epochs.get() >= 2));
        openOn("none", "scorecard");
        tick("stopped");

        await("two scorecards", () -> text("#scorecard").contains("2 separate scorecards"));

        assertThat(all(".scores")).hasSize(2);
        assertThat(named(
                        ".verdict",
                        "DeepONet is unfinished. Its scores are those after "
                                + Run.open(stopped.folder())
                                        .manifest()
                                        .outcome()
                                        .epochs() + " of 1000 epochs"))
                .isPresent();
        assertThat(named(".verdict", "DeepONet has an error of")).isPresent();
    }

    private List<String> ranked() {
        return find("#leaderboard .table-view") instanceof TableView<?> table
                ? table.getItems().stream()
                        .map(row -> ((Leaderboard.Row) row).label().replace("airfoil-", ""))
                        .toList()
                : List.of();
    }

    @Test
    void theLeaderboardSortsAndFiltersByKeyboardAndExportsTheRowsShown() throws IOException {
        openOn("airfoil", "leaderboard");
        await("the tables", () -> ranked().size() == 9 && !find("#score-again").isDisabled());
        robot.clickOn(find("#leaderboard .column-name"));
        assertThat(ranked()).startsWith("ae", "deeponet", "fno", "Mean");
        robot.interact(() -> find("#export-leaderboard").requestFocus());
        robot.type(KeyCode.TAB);
        assertThat(focused().getAccessibleText()).contains("relative L2 in physical units");

        // As text, the training time of 54 s would follow those of several minutes.
        robot.type(KeyCode.RIGHT, 7).type(KeyCode.ENTER);
        assertThat(ranked()).containsExactly("Mean", "POD", "vit", "warp", "ae", "unet", "fno", "deeponet", "pt");
        robot.type(KeyCode.RIGHT, 4).type(KeyCode.ENTER);
        assertThat(ranked()).as("the baselines have no run").startsWith("ae").endsWith("POD", "Mean");
        robot.type(KeyCode.ENTER);
        assertThat(ranked()).startsWith("warp").endsWith("POD", "Mean");
        assertThat(comparison().orElseThrow().index()).isZero();

        robot.interact(() -> find("#ticked-only").requestFocus());
        robot.type(KeyCode.SPACE);
        assertThat(ranked()).containsExactly("unet", "fno", "POD", "Mean");
        type("#leaderboard-filter", "nothing");
        await("no table", () -> ranked().isEmpty());
        assertThat(text("#leaderboard")).contains("No run or baseline matches", "0 of 9 rows");
        assertThat(find("#export-leaderboard").isDisabled()).isTrue();
        type("#leaderboard-filter", "u-NET, pod baseline");
        await("the two rows", () -> ranked().equals(List.of("unet", "POD")));

        dialogAnswer = temp.resolve("shown.csv");
        click("#export-leaderboard");
        assertThat(robot.lookup("Exports the 2 rows shown, always in order of error")
                        .tryQuery())
                .isPresent();
        robot.clickOn("Export as CSV…");
        await("the file", () -> Files.exists(dialogAnswer));
        assertThat(Files.readAllLines(dialogAnswer))
                .extracting(line -> line.split(",", -1)[2])
                .containsExactly("model", "pod", "unet");
    }

    @Test
    void theCasesPageFindsAndOpensTheLargestErrorByKeyboard() {
        openOn("cavity", "cases");
        await(
                "all scores",
                () -> ((FigureView) find("#error-map")).painted() instanceof CaseErrorMap map
                        && map.caseErrors().pending() == 0);
        PerCaseErrors.RunErrors errors = ((CaseErrorMap) ((FigureView) find("#error-map")).painted())
                .caseErrors()
                .runs()
                .get(0);
        List<Integer> descending = errors.byCase().keySet().stream()
                .sorted(Comparator.<Integer>comparingDouble(errors::error).reversed())
                .toList();
        assertThat(all("#cases .combo-box")).hasSize(3).allMatch(box -> box.getAccessibleText() != null);
        robot.interact(() -> find("#worst").requestFocus());

        robot.type(KeyCode.TAB, KeyCode.TAB, KeyCode.RIGHT);
        assertThat(focused().getAccessibleText()).contains("Map of each case's error", "case 9: " + errors.label());
        assertThat(((Region) focused())
                        .getBorder()
                        .getStrokes()
                        .get(0)
                        .getTopStroke()
                        .isOpaque())
                .as("the focus shows")
                .isTrue();
        robot.type(KeyCode.END, KeyCode.DOWN);
        assertThat(text("#case-error")).contains("case " + descending.get(1) + ":");
        robot.type(KeyCode.UP, KeyCode.ENTER);

        await("the case", () -> isShown("compare") && comparison().orElseThrow().index() == descending.get(0));
    }
}
