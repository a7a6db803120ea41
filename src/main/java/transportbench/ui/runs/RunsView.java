package transportbench.ui.runs;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.controlsfx.control.textfield.TextFields;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import transportbench.base.Numbers;
import transportbench.plot.core.Theme;
import transportbench.runtable.RunColumn;
import transportbench.runtable.RunListing;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;

/** The Runs page: a toolbar, the table of runs, and beneath it their losses, their errors and their settings. */
public final class RunsView extends VBox {
    private static final String FILTER_HELP =
            "A run must meet every term. A word is looked for in its name, model, dataset, state and note. "
                    + "A comparison names a column, as in lr<0.01, model=fno,unet or seed!=0. The menu of columns gives their names.";

    private static final double[] DIVIDERS = {0.37, 0.68};

    /** A sweep has a chart for each setting, which needs more room. */
    private static final double[] SWEEP_DIVIDERS = {0.32, 0.77};

    private final RunsViewModel model;
    private final RunActions actions;
    private final RunsTable table;
    private final TextField filter = Controls.withId(TextFields.createClearableTextField(), "run-filter");

    /** An action on the selected runs, which the toolbar and the table's context menu both offer. */
    private record Offer(String title, Ikon icon, String id, String help, boolean forOneRun, Runnable action) {}

    public RunsView(RunActions actions, ObservableValue<Theme> theme, FigureExporter exporter) {
        this.actions = actions;
        model = actions.model();
        table = new RunsTable(model, actions::compare);
        setId("runs");
        getStylesheets()
                .add(Objects.requireNonNull(RunsView.class.getResource("runs.css"))
                        .toExternalForm());
        setMinSize(0, 0);
        SplitPane lower = new SplitPane(
                new LossPane(model, theme, exporter),
                new SettingChartPane(model, theme, exporter),
                new RunDetailsPane(model));
        lower.getItems().forEach(pane -> ((Region) pane).setMinSize(0, 0));
        model.sweep.subscribe(sweep -> lower.setDividerPositions(sweep.isPresent() ? SWEEP_DIVIDERS : DIVIDERS));
        SplitPane halves = new SplitPane(table, lower);
        halves.setOrientation(Orientation.VERTICAL);
        halves.setDividerPositions(0.5);
        Label mistake = Controls.withId(Controls.errorLabel(), "runs-mistake");
        mistake.textProperty().bind(model.mistake);
        getChildren()
                .addAll(
                        Controls.styled(
                                new VBox(6, new SweepBar(actions), toolbar(), unreadableFolders(), mistake),
                                "runs-toolbar"),
                        Controls.growing(halves));
        ActionControls.onRightClick(
                table, event -> offers().stream().map(this::item).toList());
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::onTableKey);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.F) {
                filter.requestFocus();
                event.consume();
            }
        });
    }

    private List<Offer> offers() {
        return List.of(
                new Offer(
                        "Compare",
                        Feather.COLUMNS,
                        "compare-runs",
                        "Shows the selected runs' predictions on the Compare page (Enter).",
                        false,
                        actions::compare),
                new Offer(
                        "Train again…",
                        Feather.REPEAT,
                        "train-again",
                        "Opens the Train form with this run's settings, to change them for a new run.",
                        true,
                        actions::trainAgain),
                new Offer(
                        "Refine…",
                        Feather.PLUS_CIRCLE,
                        "refine-run",
                        "Suggests the cases that would improve this run most, simulates them and trains again.",
                        true,
                        actions::refine),
                new Offer(
                        "Name and note…",
                        Feather.EDIT_2,
                        "annotate-run",
                        "Renames this run, or edits its note (F2).",
                        true,
                        actions::annotate),
                new Offer(
                        "Delete",
                        Feather.TRASH_2,
                        "delete-runs",
                        "Moves the selected runs to the trash, from which they can be restored (Delete).",
                        false,
                        actions::delete));
    }

    private Node toolbar() {
        filter.setPromptText("Filter, such as: cavity lr<0.01");
        filter.setAccessibleText("Filter of the runs");
        filter.textProperty().bindBidirectional(model.filter);
        filter.setPrefWidth(250);
        filter.setMinWidth(90);
        ComboBox<Optional<RunColumn>> grouping = Controls.withId(
                Controls.choice(
                        Stream.concat(
                                        Stream.of(Optional.<RunColumn>empty()),
                                        Stream.concat(RunColumn.SETTINGS.stream(), Stream.of(RunColumn.STATE))
                                                .map(Optional::of))
                                .toList(),
                        column -> column.map(chosen -> "By " + StringUtils.uncapitalize(chosen.title()))
                                .orElse("Not grouped")),
                "run-grouping");
        grouping.valueProperty().bindBidirectional(model.grouping);
        grouping.setAccessibleText("Grouping of the runs");
        grouping.setPrefWidth(150);
        Label count = Controls.withId(Controls.growing(Controls.note("")), "run-count");
        count.setMaxWidth(Double.MAX_VALUE);
        count.setPrefWidth(0);
        Controls.runOnChange(() -> count.setText(count()), model.all, model.listing, model.selection, model.scoring);
        HBox bar = Controls.row(
                Controls.withTooltip(filter, FILTER_HELP),
                grouping,
                Controls.withId(ActionControls.menuButton("Sort by", Feather.ARROW_DOWN, this::sortItems), "run-order"),
                Controls.withId(
                        ActionControls.menuButton("Columns", Feather.SLIDERS, table::columnItems), "run-columns"),
                count);
        offers().forEach(offer -> bar.getChildren().add(button(offer)));
        Button trash = ActionControls.slimButton("", Feather.ARCHIVE, "show-trash", actions::showTrash);
        trash.textProperty()
                .bind(model.workspaceModel
                        .snapshot()
                        .map(snapshot -> snapshot.trash().isEmpty()
                                ? "Trash"
                                : "Trash (" + snapshot.trash().size() + ")"));
        bar.getChildren().add(Controls.styled(trash, Styles.FLAT));
        return bar;
    }

    private Label unreadableFolders() {
        Label label = Controls.withId(Controls.styled(Controls.errorLabel(), "caution"), "unreadable-folders");
        label.textProperty()
                .bind(model.workspaceModel
                        .snapshot()
                        .map(snapshot -> snapshot.problems().isEmpty()
                                ? ""
                                : Numbers.countWithNoun(snapshot.problems().size(), "folder")
                                        + " cannot be listed. The left column of the Compare page says why."));
        return label;
    }

    private String count() {
        int listed = model.listing.get().runs().size();
        int selected = model.selected().size();
        return (listed < model.all.get().size() ? listed + " of " : "")
                + Numbers.countWithNoun(model.all.get().size(), "run")
                + (selected > 0 ? ", " + selected + " selected" : "")
                + (model.scoring.get().isEmpty() ? "" : "  ·  scoring " + model.scoring.get() + "…");
    }

    /** Offers the orders to the keyboard, which cannot reach a column's title. Choosing the present one reverses it. */
    private List<MenuItem> sortItems() {
        RunListing.Order order = model.order.get();
        return table.getVisibleLeafColumns().stream()
                .map(view -> (RunColumn) view.getUserData())
                .map(column -> {
                    boolean current = column.equals(order.column());
                    return ActionControls.item(
                            column.title() + (current ? ", reversed" : ""),
                            () -> model.order.set(new RunListing.Order(column, current && !order.descending())));
                })
                .toList();
    }

    private Button button(Offer offer) {
        Button button = Controls.withTooltip(
                ActionControls.slimButton(offer.title(), offer.icon(), offer.id(), offer.action()), offer.help());
        Controls.runOnChange(() -> button.setDisable(!applies(offer)), model.listing, model.selection);
        return button;
    }

    private MenuItem item(Offer offer) {
        MenuItem item = ActionControls.item(offer.title(), offer.action());
        item.setDisable(!applies(offer));
        return item;
    }

    private boolean applies(Offer offer) {
        int selected = model.selected().size();
        return offer.forOneRun() ? selected == 1 : selected > 0;
    }

    private void onTableKey(KeyEvent event) {
        if (actions.overlay().isVisible()) {
            return;
        }
        if (event.getCode() == KeyCode.F2) {
            actions.annotate();
        } else if (event.getCode() == KeyCode.DELETE
                || (event.isShortcutDown() && event.getCode() == KeyCode.BACK_SPACE)) {
            actions.delete();
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.Z) {
            actions.undoDeletion();
        }
    }
}
