package transportbench.ui;

import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Application;
import javafx.stage.Stage;
import org.apache.commons.lang3.exception.ExceptionUtils;
import transportbench.base.UserException;
import transportbench.study.Workspace;

/** The JavaFX application. */
public final class Workbench extends Application {
    /** Opens the window and returns when it closes. */
    public static void open() {
        // JavaFX warns that it was loaded from the class path, which is how one jar runs everywhere.
        Logger.getLogger("").setLevel(Level.SEVERE);
        try {
            launch(Workbench.class);
        } catch (RuntimeException e) {
            throw new UserException(
                    "The window cannot open (%s); it needs a display, and GTK 3 on Linux. The commands that --help lists need neither."
                            .formatted(ExceptionUtils.getRootCause(e).getMessage()),
                    e);
        }
    }

    @Override
    public void start(Stage stage) {
        MainWindow.show(stage, Workspace.standard(), new Dialogs.Native(stage));
    }
}
