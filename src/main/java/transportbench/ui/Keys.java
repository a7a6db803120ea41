package transportbench.ui;

import transportbench.ui.library.Chooser;
import transportbench.ui.demo.Guide;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import transportbench.ui.common.Overlay;
import java.util.Set;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;

import javafx.event.EventHandler;
/** The keys that need no modifier. In a presented demo the arrows go through its steps, as a clicker's keys always do. */
record Keys(Chooser chooser, Guide guide, Layout layout, Overlay overlay) implements EventHandler<KeyEvent> {
@Override
public void handle(KeyEvent event) {
if (overlay.isVisible() || event.getTarget() instanceof TextInputControl || event.isShortcutDown()) {
return;
}
boolean presenting = layout.presenting.get();
boolean sliding = event.getTarget() instanceof Slider;
KeyCode key = event.getCode();
int by = Set.of(KeyCode.LEFT, KeyCode.DOWN, KeyCode.PAGE_UP).contains(key) ? -1 : 1;
Runnable action = switch (key) {
case LEFT, RIGHT -> presenting && guide.playing() ? () -> guide.step(by) : sliding ? null : () -> chooser.step(by);
case UP, DOWN -> presenting && !sliding ? () -> chooser.step(by) : null;
case PAGE_UP, PAGE_DOWN -> guide.playing() ? () -> guide.step(by) : null;
case ESCAPE -> presenting ? () -> layout.presenting.set(false) : null;
default -> null;
};
if (action != null) {
action.run();
event.consume();
}
}
}
