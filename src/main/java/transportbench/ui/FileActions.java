package transportbench.ui;

import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import transportbench.io.Disk;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The actions that ask the system for a file or a folder. */
record FileActions(Window owner, Library library, Chooser chooser, CompareModel comparison) {
    void openFolder() {
        DirectoryChooser dialog = new DirectoryChooser();
        dialog.setTitle("Open a dataset or run folder");
        Optional.ofNullable(dialog.showDialog(owner))
                .ifPresent(folder -> library.open(folder.toPath(), chooser::reveal));
    }

    void saveImage() {
        comparison.sheet().ifPresent(sheet -> {
            FileChooser dialog = new FileChooser();
            dialog.setTitle("Save the comparison as an image");
            dialog.setInitialFileName(sheet.contours().quantity().name() + "-case-"
                    + sheet.contours().comparison().index() + ".png");
            dialog.getExtensionFilters().add(new FileChooser.ExtensionFilter("PNG image", "*.png"));
            // The system's dialog has already asked before replacing a file.
            Optional.ofNullable(dialog.showSaveDialog(owner))
                    .ifPresent(file -> library.act(file.toPath(), () -> Disk.write(file.toPath(), sheet.png())));
        });
    }
}
