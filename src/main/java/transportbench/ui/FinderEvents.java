package transportbench.ui;

import com.sun.glass.ui.Application;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Receives the files that macOS asks the program to open, which it sends as events and not as arguments. JavaFX has no
 * public call for that, and AWT's needs AWT to own the application, so this wraps the handler of JavaFX's Glass layer.
 */
final class FinderEvents extends Application.EventHandler {
    private final Application.EventHandler standard;
    private final List<Path> arguments;
    private final Consumer<List<Path>> opener;

    FinderEvents(Application.EventHandler standard, List<Path> arguments, Consumer<List<Path>> opener) {
        this.standard = standard;
        this.arguments = arguments;
        this.opener = opener;
    }

    /** Starts listening. Glass then repeats the event that launched the program, if there was one. */
    static void listen(List<Path> arguments, Consumer<List<Path>> opener) {
        Application glass = Application.GetApplication();
        glass.setEventHandler(new FinderEvents(glass.getEventHandler(), arguments, opener));
    }

    @Override
    public void handleOpenFilesAction(Application application, long time, String[] files) {
        // macOS also sends the words of a command line as if they were files.
        opener.accept(Stream.of(files)
                .map(Path::of)
                .filter(path -> path.isAbsolute() && !arguments.contains(path))
                .toList());
    }

    @Override
    public void handleQuitAction(Application application, long time) {
        standard.handleQuitAction(application, time);
    }

    @Override
    public boolean handleThemeChanged(String themeName) {
        return standard.handleThemeChanged(themeName);
    }
}
