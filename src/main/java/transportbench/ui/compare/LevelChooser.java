package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;
import transportbench.task.LevelDeparture;
import transportbench.ui.common.Controls;

/** Chooses the vibrational level whose departure from its Boltzmann line the contours show. */
final class LevelChooser {
    private LevelChooser() {}

    static Node of(ViewProperties settings) {
        ComboBox<Integer> box =
                Controls.styled(Controls.choice(LevelDeparture.LEVELS, level -> "Level " + level), Styles.SMALL);
        box.setPromptText("Map a level");
        box.setButtonCell(new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Integer level, boolean empty) {
                super.updateItem(level, empty);
                // The default cell does not bring the prompt back once a level has been shown.
                setText(level == null ? box.getPromptText() : box.getConverter().toString(level));
            }
        });
        settings.quantity.subscribe(
                quantity -> box.setValue(LevelDeparture.level(quantity).orElse(null)));
        box.valueProperty().subscribe((before, level) -> {
            if (level != null) {
                settings.quantity.set(LevelDeparture.quantity(level));
            }
        });
        String help = "Map how far one level lies from the Boltzmann line through levels 0 and 1";
        return Controls.withId(Controls.named(Controls.withTooltip(box, help), help), "level");
    }
}
