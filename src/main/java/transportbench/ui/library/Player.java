package transportbench.ui.library;

import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import javafx.util.Duration;
import transportbench.task.CaseTables;
import transportbench.task.Trait;
import transportbench.ui.common.Actions;

/** Plays through the cases along one trait, over and over, and never faster than they can be shown. */
public final class Player {
    private static final Duration FRAME = Duration.millis(350);

    private final Chooser chooser;
    private final BooleanSupplier caughtUp;
    private final Timeline clock = new Timeline(new KeyFrame(FRAME, event -> advance()));
    private List<Integer> order = List.of();

    public Player(Chooser chooser, BooleanSupplier caughtUp) {
        this.chooser = chooser;
        this.caughtUp = caughtUp;
        clock.setCycleCount(Animation.INDEFINITE);
        chooser.selection().map(selection -> selection.map(Selection::dataset)).subscribe((before, after) -> stop());
    }

    public ObservableValue<Boolean> playing() {
        return clock.statusProperty().map(status -> status == Animation.Status.RUNNING);
    }

    /** An item for each trait that differs among the chosen dataset's cases. */
    public List<MenuItem> items() {
        return chooser.selection().get().stream()
                .flatMap(now -> CaseTables.varying(
                                now.dataset().task(), now.dataset().cases())
                        .stream()
                        .map(trait -> Actions.item("Play through " + trait.symbol(), () -> play(now, trait))))
                .toList();
    }

    /** Stops, or else plays through the first trait. */
    public void toggle() {
        if (playing().getValue()) {
            stop();
        } else {
            items().stream().findFirst().ifPresent(MenuItem::fire);
        }
    }

    public void stop() {
        clock.stop();
    }

    private void play(Selection from, Trait trait) {
        order = CaseTables.sweep(from.dataset().task(), from.dataset().cases(), trait, from.index()).stream()
                .filter(Set.copyOf(from.entry().present())::contains)
                .toList();
        clock.playFromStart();
    }

    private void advance() {
        int place =
                order.indexOf(chooser.selection().get().map(Selection::index).orElse(-1));
        if (place < 0) {
            stop();
        } else if (caughtUp.getAsBoolean()) {
            chooser.chooseCase(order.get((place + 1) % order.size()));
        }
    }
}
