package transportbench.ui;

import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The window's first size. */
final class Placement {
    private static final double WIDTH = 1500;
    private static final double HEIGHT = 940;
    private static final double LEAST_WIDTH = 1120;
    private static final double LEAST_HEIGHT = 620;
    private static final Duration SETTLING = Duration.millis(300);

    private Placement() {}

    static void show(Stage stage) {
        resize(stage);
        stage.show();
        // Under some X11 window managers, such as Openbox, JavaFX 21 loses the size that a window opens with.
        PauseTransition settled = new PauseTransition(SETTLING);
        settled.setOnFinished(event -> {
            if (stage.getWidth() < LEAST_WIDTH) {
                resize(stage);
            }
            stage.setMinWidth(LEAST_WIDTH);
            stage.setMinHeight(LEAST_HEIGHT);
        });
        settled.play();
    }

    private static void resize(Stage stage) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setWidth(Math.min(WIDTH, screen.getWidth()));
        stage.setHeight(Math.min(HEIGHT, screen.getHeight()));
        stage.setX(screen.getMinX() + (screen.getWidth() - stage.getWidth()) / 2);
        stage.setY(screen.getMinY() + (screen.getHeight() - stage.getHeight()) / 2);
    }
}
