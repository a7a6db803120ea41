package transportbench.ui.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.apache.commons.lang3.StringUtils;
import transportbench.compare.VelocitySpace;
import transportbench.compare.view.Probe;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.dataset.Dataset;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.field.SamplePoint;
import transportbench.task.KineticModel;
import transportbench.ui.common.ActionControls;

/**
 * Builds the menu of points at which to view the velocity distribution: the task's landmarks, the sampled points and
 * cases, and the pins.
 */
record PointsMenu(CompareViewModel model) {
    List<MenuItem> items() {
        return model.velocities.space().map(this::items).orElseGet(this::removals);
    }

    private List<MenuItem> items(VelocitySpace space) {
        ViewProperties settings = model.settings;
        Dataset dataset = space.comparison().dataset();
        Grid grid = dataset.grid();
        List<MenuItem> items = new ArrayList<>();
        space.kinetics().landmarks().forEach(landmark -> items.add(goTo(landmark.title(), landmark.point())));
        space.comparison().reference().samples().keySet().stream()
                .map(cell -> SamplePoint.of(grid, cell))
                .forEach(point -> items.add(goTo("Sampled at " + point, point)));
        model.velocities.sampledCases().stream()
                .filter(index -> index != space.comparison().index())
                .forEach(index -> items.add(ActionControls.item(
                        "Sampled case: "
                                + space.comparison()
                                        .task()
                                        .cases()
                                        .describe(dataset.cases().get(index)),
                        () -> model.whatIf.selectionModel.selectCase(index))));
        Quantity nonEquilibrium = space.comparison().task().fields().named(KineticModel.NON_EQUILIBRIUM);
        items.add(new SeparatorMenuItem());
        items.add(ActionControls.item(
                "Where to look: " + StringUtils.uncapitalize(nonEquilibrium.title()),
                () -> settings.quantity.set(nonEquilibrium)));
        if (!settings.velocities.pins.get().isEmpty()) {
            items.add(new SeparatorMenuItem());
            items.addAll(removals());
        }
        return items;
    }

    private List<MenuItem> removals() {
        VelocityProperties settings = model.settings.velocities;
        List<SamplePoint> pins = settings.pins.get();
        List<MenuItem> items = new ArrayList<>();
        pins.forEach(pin -> items.add(ActionControls.item(
                "Remove pin " + VelocityViewOptions.letter(pins.indexOf(pin))
                        + (model.velocities.space().isPresent() ? " " + pin : ""),
                () -> settings.unpin(pin))));
        MenuItem all = ActionControls.item("Remove all pins", () -> settings.pins.set(List.of()));
        all.setDisable(pins.isEmpty());
        items.add(all);
        return items;
    }

    private MenuItem goTo(String title, SamplePoint point) {
        return ActionControls.item(
                title, () -> model.settings.probe.set(Optional.of(new Probe(point.x(), point.y(), true))));
    }
}
