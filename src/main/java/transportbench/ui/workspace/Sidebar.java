package transportbench.ui.workspace;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import transportbench.dataset.Dataset;
import transportbench.plot.core.Theme;
import transportbench.run.Run;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.KeyedList;
import transportbench.ui.common.ModalOverlay;
import transportbench.workspace.WorkspaceSnapshot;

/** The left column, which holds the list of datasets, the map of cases and the runs to tick for comparison. */
public final class Sidebar extends VBox {
    private final WorkspaceViewModel workspaceModel;
    private final SelectionViewModel selectionModel;
    private final FolderMenus menus;
    private final FolderTitles titles;
    private final KeyedList<WorkspaceSnapshot.DatasetEntry> datasets =
            new KeyedList<>(entry -> entry.dataset().folder(), DatasetRow::new);
    private final KeyedList<Run> runs = new KeyedList<>(Run::folder, RunRow::new);
    private final KeyedList<Map.Entry<Path, String>> problems = new KeyedList<>(Map.Entry::getKey, ProblemRow::new);
    private final Label noRuns = Controls.paragraph("No model has been trained on this dataset yet.");

    public Sidebar(
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ModalOverlay overlay,
            TrustPrompt trustPrompt,
            ObservableValue<Theme> theme) {
        this.workspaceModel = workspaceModel;
        this.selectionModel = selectionModel;
        this.menus = new FolderMenus(workspaceModel, overlay, trustPrompt);
        titles = new FolderTitles(workspaceModel);
        getStyleClass().addAll("side", "left");
        ScrollPane datasetList = Controls.scrolling(datasets);
        datasetList.maxHeightProperty().bind(heightProperty().multiply(0.29));
        datasetList.minHeightProperty().bind(Bindings.min(datasets.heightProperty(), datasetList.maxHeightProperty()));
        getChildren()
                .addAll(
                        Controls.heading("DATASETS"),
                        datasetList,
                        Controls.heading("CASES"),
                        Controls.withId(new CaseMap(selectionModel, theme), "case-map"),
                        Controls.heading("RUNS TO COMPARE"),
                        Controls.growing(Controls.scrolling(new VBox(6, runs, noRuns, problems))));
        Controls.runOnChange(this::refresh, workspaceModel.snapshot(), selectionModel.selection());
        selectionModel
                .selection()
                .map(selection -> selection
                        .map(Selection::entry)
                        .map(entry -> entry.dataset().folder()))
                .subscribe(selected ->
                        Platform.runLater(() -> selected.ifPresent(folder -> scrollTo(folder, datasetList))));
    }

    /** Scrolls a dataset's row into view if it is hidden. All rows have the same height. */
    private void scrollTo(Path folder, ScrollPane list) {
        applyCss();
        layout();
        List<Path> folders =
                listedDatasets().stream().map(entry -> entry.dataset().folder()).toList();
        double hiddenRows = folders.size() * (1 - list.getViewportBounds().getHeight() / datasets.getHeight());
        int row = folders.indexOf(folder);
        if (hiddenRows > 0) {
            list.setVvalue(Math.max(
                    (row + 1 - folders.size() + hiddenRows) / hiddenRows,
                    Math.min(row / hiddenRows, list.getVvalue())));
        }
    }

    /** Returns the user's own datasets first, since the samples alone fill the list. */
    private List<WorkspaceSnapshot.DatasetEntry> listedDatasets() {
        return workspaceModel.snapshot().get().datasets().stream()
                .sorted(Comparator.comparing(
                        entry -> titles.isSample(entry.dataset().folder())))
                .toList();
    }

    private void refresh() {
        WorkspaceSnapshot snapshot = workspaceModel.snapshot().get();
        List<Run> listed = selectionModel
                .selection()
                .get()
                .map(selected -> snapshot.runsOn(selected.dataset().folder()))
                .orElse(List.of());
        datasets.show(listedDatasets());
        runs.show(listed);
        problems.show(List.copyOf(snapshot.problems().entrySet()));
        Controls.setShown(
                noRuns, listed.isEmpty() && selectionModel.selection().get().isPresent());
    }

    /** Returns a row with a title above a line of detail, and the folder's menu beside them. */
    private HBox folderRow(Node leading, Label title, Label detail, Path folder) {
        VBox text = Controls.growing(new VBox(title, detail));
        text.setMinWidth(0);
        HBox row = Controls.styled(Controls.row(leading, text, menus.buttonFor(folder)), "item");
        Tooltip.install(text, Controls.tooltip(folder.toString()));
        return row;
    }

    private final class DatasetRow implements KeyedList.Row<WorkspaceSnapshot.DatasetEntry> {
        private final Label detail = Controls.note("");
        private final HBox node;

        DatasetRow(WorkspaceSnapshot.DatasetEntry entry) {
            Path folder = entry.dataset().folder();
            String title = titles.title(entry.dataset());
            node = folderRow(new FontIcon(Feather.DATABASE), new Label(title), detail, folder);
            ActionControls.pressable(Controls.named(node, "Dataset " + title), () -> selectionModel.reveal(folder));
        }

        @Override
        public Node node() {
            return node;
        }

        @Override
        public void update(WorkspaceSnapshot.DatasetEntry entry) {
            Dataset dataset = entry.dataset();
            detail.setText(titles.detail(entry));
            node.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("selected"),
                    selectionModel
                            .selection()
                            .get()
                            .filter(selected -> selected.dataset().equals(dataset))
                            .isPresent());
        }
    }

    private final class RunRow implements KeyedList.Row<Run> {
        private final CheckBox tick = new CheckBox();
        private final Label title = new Label();
        private final Label detail = Controls.note("");
        private final HBox node;

        RunRow(Run run) {
            String name = String.valueOf(run.folder().getFileName());
            node = folderRow(Controls.withId(tick, "tick-" + name), title, detail, run.folder());
            tick.setAccessibleText("Compare " + name);
            tick.setOnAction(event -> selectionModel.tick(run.folder(), tick.isSelected()));
            node.setOnMouseClicked(event -> tick.fire());
        }

        @Override
        public Node node() {
            return node;
        }

        @Override
        public void update(Run run) {
            title.setText(titles.title(run));
            detail.setText(titles.detail(run));
            Optional<Integer> colour = selectionModel
                    .selection()
                    .get()
                    .filter(selected -> selected.runs().contains(run))
                    .map(selected -> selected.spec().colour(run));
            tick.setSelected(colour.isPresent());
            tick.setStyle(colour.map(series -> "-color-accent-emphasis: " + Controls.seriesColour(series))
                    .orElse(""));
        }
    }

    private final class ProblemRow implements KeyedList.Row<Map.Entry<Path, String>> {
        private final Label message = Controls.growing(Controls.errorLabel());
        private final HBox node;

        ProblemRow(Map.Entry<Path, String> problem) {
            node = Controls.styled(Controls.row(message, menus.buttonFor(problem.getKey())), "item");
        }

        @Override
        public Node node() {
            return node;
        }

        @Override
        public void update(Map.Entry<Path, String> problem) {
            message.setText(problem.getValue());
        }
    }
}
