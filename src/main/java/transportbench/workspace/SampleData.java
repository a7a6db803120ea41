package transportbench.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.base.Installation;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.task.builtin.Tasks;

/** The datasets and runs that ship with the program. */
public final class SampleData {
    private SampleData() {}

    public static Optional<Path> folder() {
        return Installation.sampleData();
    }

    /** Returns whether a path is inside the sample data. */
    public static boolean contains(Path path) {
        return folder().map(AtomicFiles::canonical)
                .filter(AtomicFiles.canonical(path)::startsWith)
                .isPresent();
    }

    /** Lists the built-in tasks' datasets in task order, then any other datasets, then the runs. */
    public static List<Path> contents(Path folder) {
        return Stream.concat(
                        Stream.concat(
                                        Tasks.IN_PAPER.stream().map(task -> folder.resolve(task.name())),
                                        AtomicFiles.list(folder).stream())
                                .distinct()
                                .filter(FolderKind.DATASET::matches),
                        AtomicFiles.list(folder.resolve("runs")).stream().filter(FolderKind.RUN::matches))
                .map(AtomicFiles::canonical)
                .toList();
    }
}
