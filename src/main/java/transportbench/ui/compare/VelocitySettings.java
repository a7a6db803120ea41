package transportbench.ui.compare;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import transportbench.analysis.VelocityFunction;
import transportbench.analysis.VelocitySection;
import transportbench.field.Site;
import transportbench.study.view.Velocities;

/** {@link Velocities} as properties. */
public final class VelocitySettings {
    public final BooleanProperty shown = new SimpleBooleanProperty();
    final ObjectProperty<VelocityFunction> function = new SimpleObjectProperty<>(Velocities.HIDDEN.function());
    final ObjectProperty<VelocitySection> section = new SimpleObjectProperty<>(Velocities.HIDDEN.section());
    /** Whether it has the profiles' room too. It is no part of the view. */
    final BooleanProperty enlarged = new SimpleBooleanProperty();

    final BooleanProperty logarithmic = new SimpleBooleanProperty();
    final ObjectProperty<List<Site>> pins = new SimpleObjectProperty<>(List.of());

    Stream<ObservableValue<?>> properties() {
        return Stream.of(shown, function, section, logarithmic, pins);
    }

    Velocities value() {
        return new Velocities(shown.get(), function.get(), section.get(), logarithmic.get(), pins.get());
    }

    void restore(Velocities saved) {
        shown.set(saved.shown());
        function.set(saved.function());
        section.set(saved.section());
        logarithmic.set(saved.logarithmic());
        pins.set(saved.pins());
    }

    /** One too many lets go of the oldest. */
    void pin(List<Site> sites) {
        List<Site> all =
                Stream.concat(pins.get().stream(), sites.stream()).distinct().toList();
        pins.set(all.subList(Math.max(0, all.size() - Velocities.MOST_PINS), all.size()));
    }

    void unpin(Site site) {
        pins.set(pins.get().stream().filter(pin -> !pin.equals(site)).toList());
    }
}
