package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;
import transportbench.compare.view.Camera;
import transportbench.field.Quantity;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.Page;
import transportbench.task.LevelDeparture;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureExporter;

/** The field's list, the kind of case and the tool buttons, in the bar above the contours. */
final class ContourTools extends HBox {
    private final CompareViewModel model;

    private final FigureExporter exporter;

    ContourTools(CompareViewModel model, ContourPane pane, FigureExporter exporter) {
        this.model = model;

        this.exporter = exporter;
        ViewProperties settings = model.settings;
        ComboBox<Quantity> field = Controls.choice(
                settings.task.map(task -> task.fields().all().stream()
                        .filter(ContourTools::isListed)
                        .toList()),
                settings.quantity,
                this::fieldTitle);
        field.setMinWidth(150);
        Label description = Controls.withId(Controls.note(""), "title");
        description
                .textProperty()
                .bind(model.contours.map(shown -> shown.map(contours ->
                                StringUtils.capitalize(contours.comparison().caseDescription()))
                        .orElse("")));
        ToggleButton draw =
                Controls.withId(ActionControls.iconToggle("Draw a cut (or drag with Shift)", Feather.EDIT_2), "draw");
        draw.selectedProperty().bindBidirectional(pane.drawingCut);
        ToggleButton velocities = Controls.withId(
                ActionControls.iconToggle("Velocity space, or vibrational levels, at the probe", Feather.TARGET),
                "show-velocities");
        velocities.selectedProperty().bindBidirectional(settings.velocities.shown);
        Button reset = ActionControls.iconButton("Show the whole domain", Feather.MAXIMIZE, settings::showWholeDomain);
        reset.disableProperty().bind(settings.camera.isEqualTo(Camera.WHOLE));
        Node arrangements = Controls.segments(settings.arrangement, arrangement -> switch (arrangement) {
            case SIDE_BY_SIDE -> ActionControls.iconToggle("Side by side", Feather.GRID);
            case WIPE -> ActionControls.iconToggle("Wipe between two flows", Feather.COLUMNS);
            case WINNERS -> ActionControls.iconToggle("Which model wins where", Feather.AWARD);
        });
        Node export = ActionControls.menuButton("Export", Feather.DOWNLOAD, () -> exportItems(OptionalInt.empty()));
        ActionControls.onRightClick(
                pane,
                event -> Stream.concat(
                                pane.labelItems(event).stream(),
                                exportItems(pane.panelAt(event.getX(), event.getY())).stream())
                        .toList());
        Label caution = Controls.withTooltip(
                Controls.styled(new Label("Extrapolating"), Styles.TEXT_SMALL, Styles.WARNING),
                "This case is far from those that a run was trained on.");
        caution.setMinWidth(USE_PREF_SIZE);
        Controls.shownIf(
                caution,
                model.contours.map(shown -> shown.filter(contours ->
                                !contours.comparison().extrapolations().isEmpty())
                        .isPresent()));
        description.setMinWidth(USE_PREF_SIZE);
        description.setMaxWidth(Double.MAX_VALUE);
        // The tools take only the room that the names of the dataset and the case leave.
        setPrefWidth(0);
        setSpacing(6);
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(
                        Controls.named(Controls.withId(field, "field"), "Field"),
                        caution,
                        Controls.growing(description),
                        arrangements,
                        velocities,
                        draw,
                        reset,
                        export);
    }

    private List<MenuItem> exportItems(OptionalInt panel) {
        return model.figures()
                .map(figures -> {
                    List<MenuItem> items = new ArrayList<>();
                    if (panel.isPresent()) {
                        items.add(menu("This panel", figures, Page.panels(figures, panel)));
                    }
                    items.add(menu("All panels", figures, Page.panels(figures, OptionalInt.empty())));
                    items.add(menu("Panels, charts and findings", figures, Page.ofComparison(figures)));
                    return items;
                })
                .orElse(List.of());
    }

    private Menu menu(String title, ComparisonFigures figures, Page page) {
        return new Menu(title, null, exporter.items(figures.fileName(), page).toArray(MenuItem[]::new));
    }

    /** Lists only every tenth level's departure. The pane of the levels offers them all. */
    private static boolean isListed(Quantity quantity) {
        return LevelDeparture.level(quantity).orElse(0) % 10 == 0;
    }

    private String fieldTitle(Quantity quantity) {
        boolean unlearned = model.settings.task.get().fields().isReferenceOnly(quantity);
        return (quantity.title().equals(quantity.name()) ? "" : quantity.name() + " · ")
                + quantity.title()
                + (model.settings.task.get().inputs().contains(quantity)
                        ? " (input)"
                        : unlearned ? " (not learned)" : "");
    }
}
