package transportbench.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import transportbench.base.Names;
import transportbench.io.Disk;
import transportbench.plot.Page;
import transportbench.study.SavedComparison;
import transportbench.study.Subject;
import transportbench.study.view.View;
import transportbench.train.Run;
import transportbench.ui.common.Exporter;
import transportbench.ui.compare.CompareModel;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The actions that open or write a file of the user's choosing. */
record FileActions(Dialogs dialogs, Library library, Chooser chooser, CompareModel comparison) implements Exporter {
    void openFolder() {
        dialogs.folder("Open a dataset or run folder").ifPresent(folder -> library.open(folder, chooser::reveal));
    }

    /** {@code shown} runs once it is. */
    void openComparison(Runnable shown) {
        dialogs.existing("Open a saved comparison", SavedComparison.EXTENSION)
                .ifPresent(file -> library.openComparison(file, saved -> {
                    comparison.restore(saved);
                    List<Run> ticked = comparison.subject().map(Subject::runs).orElse(List.of());
                    Stream<String> strays = saved.subject().runs().stream()
                            .filter(run -> ticked.stream()
                                    .noneMatch(other -> other.folder().equals(run.folder())))
                            .map(run -> "The run " + run.name()
                                    + " is left out, since its own dataset is in another folder.");
                    library.notice()
                            .set(Stream.concat(saved.missing().stream(), strays).collect(Collectors.joining("\n")));
                    shown.run();
                }));
    }

    void saveComparison() {
        View view = comparison.settings.view().getValue();
        comparison
                .subject()
                .ifPresent(subject -> toWrite(
                                "Save the comparison",
                                subject.dataset().task().name() + "-comparison",
                                SavedComparison.EXTENSION)
                        .ifPresent(file -> library.act(file, () -> SavedComparison.write(file, subject, view))));
    }

    void exportSheet(Page.Format format) {
        comparison.display().ifPresent(now -> export(now.name(), Page.sheet(now), format));
    }

    @Override
    public void export(String stem, Page page, Page.Format format) {
        toWrite("Export as " + format, stem, Names.of(format))
                .ifPresent(file -> library.act(file, () -> Disk.write(file, page.bytes(page.format(file)))));
    }

    /** A bare name gets the extension, unless that would replace a file which the dialog has not asked about. */
    private Optional<Path> toWrite(String title, String stem, String extension) {
        return dialogs.toWrite(title, stem, extension).map(file -> {
            Path named = file.resolveSibling(file.getFileName() + "." + extension);
            return FilenameUtils.getExtension(file.toString()).isEmpty() && !Files.exists(named) ? named : file;
        });
    }
}
