package transportbench.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.stage.Stage;
import transportbench.io.Disk;
import transportbench.io.Json;
import transportbench.plot.Theme;
import transportbench.ui.common.Latest;
import transportbench.ui.compare.SidePanel;
import transportbench.ui.library.Library;

/** How the window is arranged. It is kept in the workspace from one opening to the next. */
final class Layout {
    private static final int FORMAT_VERSION = 1;

    /** What fills the window. */
    enum Section {
        COMPARE,
        CASES,
        LEADERBOARD
    }

    /** {@code layout.json}. */
    record Kept(
            int formatVersion,
            Placement placement,
            boolean dark,
            boolean left,
            boolean right,
            double contourShare,
            SidePanel.Tab tab) {}

    final ObjectProperty<Section> section = new SimpleObjectProperty<>(Section.COMPARE);
    final BooleanProperty dark = new SimpleBooleanProperty();
    final BooleanProperty left = new SimpleBooleanProperty(true);
    final BooleanProperty right = new SimpleBooleanProperty(true);
    final DoubleProperty contourShare = new SimpleDoubleProperty(0.66);
    final ObjectProperty<SidePanel.Tab> tab = new SimpleObjectProperty<>(SidePanel.Tab.FINDINGS);
    final ObservableValue<Theme> theme = dark.map(on -> on ? Theme.DARK : Theme.LIGHT);

    private final Path file;
    private Placement placement = Placement.first();

    /** A file that cannot be read leaves the first layout, with a notice. */
    Layout(Library library) {
        file = library.workspace().root().resolve("layout.json");
        if (Files.exists(file)) {
            Latest.attempt(
                            () -> Json.readVersioned(file, Kept.class, FORMAT_VERSION),
                            this::restore,
                            library.notice()::set)
                    .run();
        }
    }

    void show(Stage stage) {
        placement.show(stage);
    }

    void showComparison() {
        section.set(Section.COMPARE);
    }

    void keep(Stage stage, Library library) {
        Kept kept = new Kept(
                FORMAT_VERSION,
                placement.of(stage),
                dark.get(),
                left.get(),
                right.get(),
                contourShare.get(),
                tab.get());
        library.act(file, () -> {
            Disk.createParents(file);
            Json.write(file, kept);
        });
    }

    private void restore(Kept kept) {
        placement = kept.placement();
        dark.set(kept.dark());
        left.set(kept.left());
        right.set(kept.right());
        contourShare.set(kept.contourShare());
        tab.set(kept.tab());
    }
}
