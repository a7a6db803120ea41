package transportbench.ui;

import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;
import javafx.stage.Stage;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import transportbench.base.Log;
import transportbench.base.Threads;
import transportbench.base.UserException;
import transportbench.compare.DistributionCache;
import transportbench.tensor.runtime.Torch;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.workspace.Workspace;

/** Starts JavaFX and shows the main window on the standard workspace. */
public final class Workbench extends Application {
    /** Opens the window with the given files or folders, if any, and returns when it closes. */
    public static void open(List<Path> paths) {
        try {
            launch(
                    Workbench.class,
                    paths.stream().map(path -> path.toAbsolutePath().toString()).toArray(String[]::new));
        } catch (RuntimeException e) {
            throw new UserException(
                    "The window cannot open (%s); it needs a display, and GTK 3 on Linux. The commands that --help lists need neither."
                            .formatted(ExceptionUtils.getRootCause(e).getMessage()),
                    e);
        }
    }

    @Override
    public void start(Stage stage) {
        // Preload libtorch for the first comparison, which reports the failure itself if loading fails.
        Threads.daemon("libtorch")
                .execute(() -> LatestRequestRunner.attempt(Torch::version, ignored -> {}, failure -> {}));
        List<Path> paths = getParameters().getRaw().stream().map(Path::of).toList();
        MainWindow window = MainWindow.show(
                stage,
                Workspace.standard(),
                new FileDialogs.Native(stage, getHostServices()),
                new DistributionCache(),
                paths);
        if (SystemUtils.IS_OS_MAC) {
            FinderEvents.listen(paths, window::openPaths);
        }
        Thread.currentThread()
                .setUncaughtExceptionHandler((thread, failure) -> window.showNotice(Log.failure(failure)));
    }
}
