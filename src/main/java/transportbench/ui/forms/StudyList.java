package transportbench.ui.forms;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import transportbench.base.Numbers;
import transportbench.benchmark.Conductor;
import transportbench.benchmark.Study;
import transportbench.io.Disk;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Latest;
import transportbench.ui.common.Overlay;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The workspace's studies, each with how far it is and what can be done with it. */
final class StudyList extends VBox {
    private final Library library;
    private final Chooser chooser;
    private final Overlay overlay;
    private final Consumer<Path> browser;
    private final Latest background = new Latest("studies");
    private final Timeline clock = new Timeline(new KeyFrame(Duration.seconds(1), event -> refresh()));
    private List<Stand> shown = List.of();

    private record Stand(Study study, int missing, boolean busy, boolean reported, List<Path> contents) {
        static Stand of(Path folder) {
            Study study = Study.open(folder);
            return new Stand(
                    study,
                    study.missing().size(),
                    Conductor.busy(study),
                    Files.exists(study.folder().report()),
                    study.folder().contents());
        }
    }

    StudyList(Library library, Chooser chooser, Overlay overlay, Consumer<Path> browser) {
        super(6);
        this.library = library;
        this.chooser = chooser;
        this.overlay = overlay;
        this.browser = browser;
        setId("studies");
        clock.setCycleCount(Timeline.INDEFINITE);
        sceneProperty().subscribe((before, scene) -> {
            if (scene == null) {
                clock.stop();
            } else {
                clock.play();
            }
        });
        refresh();
    }

    private void refresh() {
        background.update(
                () -> library.workspace().studies().stream().map(Stand::of).toList(),
                stands -> {
                    if (!stands.equals(shown)) {
                        shown = stands;
                        getChildren().setAll(stands.stream().map(this::row).toList());
                    }
                },
                library.notice()::set);
    }

    private Node row(Stand stand) {
        Study study = stand.study();
        int jobs = study.scheme().items().size();
        String doing = !stand.busy() ? "" : stand.missing() == 0 ? ", writing the report" : ", running";
        Label title = Controls.explained(
                new Label(Disk.name(study.path())),
                study.path() + "\n" + study.scheme().settings());
        HBox row = Controls.row(
                new VBox(
                        title,
                        Controls.note("%d of %s done%s"
                                .formatted(jobs - stand.missing(), Numbers.counted(jobs, "job"), doing))),
                Controls.spacer());
        if (stand.busy()) {
            row.getChildren()
                    .add(Actions.slim(
                            "Pause",
                            Feather.PAUSE,
                            "pause-study",
                            () -> library.act(study.path(), () -> Conductor.pause(study))));
        } else if (stand.missing() > 0 || !stand.reported()) {
            row.getChildren()
                    .add(Actions.slim(
                            "Resume",
                            Feather.PLAY,
                            "resume-study",
                            () -> library.act(
                                    study.path(),
                                    () -> Conductor.startApart(
                                            study, library.workspace().gpu()))));
        }
        if (stand.reported()) {
            row.getChildren()
                    .add(Actions.slim(
                            "Report",
                            Feather.FILE_TEXT,
                            "show-report",
                            () -> browser.accept(study.folder().report())));
        }
        stand.contents().stream()
                .findFirst()
                .ifPresent(first -> row.getChildren().add(Actions.slim("Runs", Feather.COLUMNS, "show-runs", () -> {
                    overlay.close();
                    chooser.reveal(first);
                })));
        if (!stand.busy()) {
            row.getChildren().add(removal(study.path()));
        }
        return row;
    }

    private Node removal(Path folder) {
        return library.workspace().owns(folder)
                ? Actions.iconButton(
                        "Delete it",
                        Feather.TRASH_2,
                        () -> overlay.confirm(
                                "Delete " + folder.getFileName() + "?",
                                "This deletes " + folder + " for good, with its runs and its report.",
                                "Delete",
                                () -> library.remove(folder)))
                : Actions.iconButton("Remove it from this list", Feather.X, () -> library.remove(folder));
    }
}
