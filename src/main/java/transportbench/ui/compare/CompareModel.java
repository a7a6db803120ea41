package transportbench.ui.compare;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.plot.Camera;
import transportbench.plot.ColourMap;
import transportbench.plot.Contours;
import transportbench.plot.Probe;
import transportbench.plot.Sheet;
import transportbench.plot.Style;
import transportbench.plot.Theme;
import transportbench.study.Comparer;
import transportbench.study.Comparison;
import transportbench.task.Task;
import transportbench.task.Tasks;
import transportbench.train.Run;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Latest;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Selection;

/** The view model of the comparison: it turns the selection and the display settings into what to draw. */
public final class CompareModel {
    /** What is on screen. */
    record Shown(Contours contours, ToIntFunction<Run> series) {
        Comparison comparison() {
            return contours.comparison();
        }
    }

    final ObjectProperty<Task> task = new SimpleObjectProperty<>(Tasks.ALL.get(0));
    final ObjectProperty<Quantity> quantity = new SimpleObjectProperty<>();
    final ObjectProperty<Line> wall = new SimpleObjectProperty<>();
    final ObjectProperty<Line> cut = new SimpleObjectProperty<>();
    final ObjectProperty<ColourMap> map = new SimpleObjectProperty<>(Style.DEFAULT.map());
    final ObjectProperty<Style.Range> range = new SimpleObjectProperty<>(Style.DEFAULT.range());
    final ObjectProperty<Style.Shading> shading = new SimpleObjectProperty<>(Style.DEFAULT.shading());
    final ObjectProperty<Style.Layout> layout = new SimpleObjectProperty<>(Style.DEFAULT.layout());
    final BooleanProperty logarithmic = new SimpleBooleanProperty(Style.DEFAULT.logarithmic());
    final BooleanProperty sharedErrors = new SimpleBooleanProperty(Style.DEFAULT.sharedErrors());
    final BooleanProperty showLines = new SimpleBooleanProperty(true);
    final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.WHOLE);
    final ObjectProperty<Optional<Probe>> probe = new SimpleObjectProperty<>(Optional.empty());
    final ObservableValue<Theme> theme;

    final ObjectProperty<Optional<Shown>> shown = new SimpleObjectProperty<>(Optional.empty());
    /** What stands in place of the contours while there is nothing wrong and nothing to show. */
    final StringProperty waiting = new SimpleStringProperty("Loading…");

    final StringProperty problem = new SimpleStringProperty("");

    private final Chooser chooser;
    private final Latest background = new Latest("comparison");
    private final Comparer comparer = new Comparer();

    public CompareModel(Chooser chooser, ObservableValue<Theme> theme) {
        this.chooser = chooser;
        this.theme = theme;
        // The user's own choice of scale stays, until a field of the other kind comes.
        quantity.map(each -> task.get().logarithmic(each)).orElse(false).subscribe(logarithmic::set);
        layout.subscribe(() -> camera.set(Camera.WHOLE));
        task.subscribe(next -> {
            quantity.set(next.quantity(next.featuredField()));
            wall.set(next.walls().get(0));
            cut.set(next.cuts().get(0));
            camera.set(Camera.WHOLE);
            probe.set(Optional.empty());
        });
        Controls.follow(
                this::refresh, chooser.selection(), quantity, map, range, shading, logarithmic, sharedErrors, layout);
    }

    /** The page that a saved image would hold. */
    public Optional<Sheet> sheet() {
        return shown.get().map(now -> new Sheet(now.contours(), camera.get(), wall.get(), cut.get(), now.series()));
    }

    private void refresh() {
        Selection selection = chooser.selection().get().orElse(null);
        if (selection == null || selection.entry().present().isEmpty()) {
            background.cancel();
            clear(
                    selection == null
                            ? "There is no dataset. Simulate one, or open a folder."
                            : "No case of this dataset has been simulated yet.",
                    "");
            return;
        }
        if (!task.get().equals(selection.dataset().task())) {
            // One task's lines cannot be drawn on another's flow.
            clear("Loading…", "");
            task.set(selection.dataset().task());
        }
        Quantity field = quantity.get();
        Style style =
                new Style(map.get(), range.get(), logarithmic.get(), shading.get(), sharedErrors.get(), layout.get());
        ToIntFunction<Run> series = chooser.series();
        background.request(
                () -> {
                    List<Run> ready =
                            selection.runs().stream().filter(Run::canPredict).toList();
                    return Contours.of(comparer.compare(selection.dataset(), selection.index(), ready), field, style);
                },
                contours -> {
                    shown.set(Optional.of(new Shown(contours, series)));
                    waiting.set("");
                    problem.set(String.join("\n", contours.comparison().problems()));
                },
                failure -> clear("", failure));
    }

    private void clear(String meanwhile, String failure) {
        shown.set(Optional.empty());
        waiting.set(meanwhile);
        problem.set(failure);
    }
}
