package transportbench.ui;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Asks the user for a file or a folder. Each answer is empty if they cancel. */
interface Dialogs {
    Optional<Path> folder(String title);

    Optional<Path> existing(String title, String extension);

    /** Has asked before it answers with a file that exists. */
    Optional<Path> toWrite(String title, String stem, String extension);

    /** The operating system's own. */
    record Native(Window owner) implements Dialogs {
        @Override
        public Optional<Path> folder(String title) {
            DirectoryChooser dialog = new DirectoryChooser();
            dialog.setTitle(title);
            return Optional.ofNullable(dialog.showDialog(owner)).map(File::toPath);
        }

        @Override
        public Optional<Path> existing(String title, String extension) {
            return Optional.ofNullable(chooser(title, extension).showOpenDialog(owner))
                    .map(File::toPath);
        }

        @Override
        public Optional<Path> toWrite(String title, String stem, String extension) {
            FileChooser dialog = chooser(title, extension);
            dialog.setInitialFileName(stem + "." + extension);
            return Optional.ofNullable(dialog.showSaveDialog(owner)).map(File::toPath);
        }

        private static FileChooser chooser(String title, String extension) {
            FileChooser dialog = new FileChooser();
            dialog.setTitle(title);
            dialog.getExtensionFilters()
                    .add(new FileChooser.ExtensionFilter(extension.toUpperCase(Locale.ROOT), "*." + extension));
            return dialog;
        }
    }
}
