package transportbench.ui.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.apache.commons.lang3.StringUtils;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.field.Site;
import transportbench.io.Dataset;
import transportbench.study.VelocitySpace;
import transportbench.study.view.Probe;
import transportbench.study.view.Velocities;
import transportbench.task.Kinetics;
import transportbench.ui.common.Actions;

/** The places where the velocity space can be looked at: the task's landmarks, the sampled points and cases, and the pins. */
record PointsMenu(CompareModel model) {
    List<MenuItem> items() {
        return model.velocities.space().map(this::items).orElse(List.of());
    }

    private List<MenuItem> items(VelocitySpace space) {
        ViewSettings settings = model.settings;
        Dataset dataset = space.comparison().dataset();
        Grid grid = dataset.grid();
        List<MenuItem> items = new ArrayList<>();
        space.kinetics().landmarks().forEach(landmark -> items.add(goTo(landmark.title(), landmark.site())));
        space.comparison().reference().samples().keySet().stream()
                .map(cell -> Site.of(grid, cell))
                .forEach(site -> items.add(goTo("Sampled at " + site, site)));
        model.velocities.sampledCases().stream()
                .filter(index -> index != space.comparison().index())
                .forEach(index -> items.add(Actions.item(
                        "Sampled case: "
                                + space.comparison()
                                        .task()
                                        .describe(dataset.cases().get(index)),
                        () -> model.whatIf.chooser.chooseCase(index))));
        Quantity map = space.comparison().task().quantity(Kinetics.NON_EQUILIBRIUM);
        items.add(new SeparatorMenuItem());
        items.add(Actions.item(
                "Where to look: " + StringUtils.uncapitalize(map.title()), () -> settings.quantity.set(map)));
        List<Site> pins = settings.velocities.pins.get();
        if (!pins.isEmpty()) {
            items.add(new SeparatorMenuItem());
            pins.forEach(pin -> items.add(Actions.item(
                    "Remove pin " + Velocities.letter(pins.indexOf(pin)) + " " + pin,
                    () -> settings.velocities.unpin(pin))));
            items.add(Actions.item("Remove all pins", () -> settings.velocities.pins.set(List.of())));
        }
        return items;
    }

    private MenuItem goTo(String title, Site site) {
        return Actions.item(title, () -> model.settings.probe.set(Optional.of(new Probe(site.x(), site.y(), true))));
    }
}
