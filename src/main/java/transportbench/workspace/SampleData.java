package transportbench.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import transportbench.base.Installation;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.run.Run;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;

/** The datasets and runs that ship with the program. */
public final class SampleData {
    private static final Map<String, String> BETTER_DATASETS = Map.of("double-cone", "double-cone-sharp");

    private SampleData() {}

    /** Returns the name of the dataset that stands for a task. A released dataset never changes, so a better one has a new name. */
    public static String mainDataset(Task task) {
        return BETTER_DATASETS.getOrDefault(task.name(), task.name());
    }

    /** Returns whether a path is inside the sample data. */
    public static boolean contains(Path path) {
        return Installation.sampleData()
                .map(AtomicFiles::canonical)
                .filter(AtomicFiles.canonical(path)::startsWith)
                .isPresent();
    }

    /** Lists the built-in tasks' datasets in task order, then any other datasets, then the runs. */
    public static List<Path> contents(Path folder) {
        return Stream.concat(
                        Stream.concat(
                                        Tasks.IN_PAPER.stream().map(task -> folder.resolve(mainDataset(task))),
                                        AtomicFiles.list(folder).stream())
                                .distinct()
                                .filter(FolderKind.DATASET::matches),
                        AtomicFiles.list(folder.resolve("runs")).stream().filter(FolderKind.RUN::matches))
                .map(AtomicFiles::canonical)
                .toList();
    }

    /** Returns a run's name without the name of its task or of that task's main dataset in front. */
    public static String shortName(Run run) {
        String task = run.manifest().task();
        return Strings.CS.removeStart(
                Strings.CS.removeStart(run.name(), BETTER_DATASETS.getOrDefault(task, task) + "-"), task + "-");
    }
}
