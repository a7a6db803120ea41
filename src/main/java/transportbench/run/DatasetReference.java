package transportbench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.PortablePaths;

/**
 * Identifies the dataset that a run was trained on.
 *
 * @param paths where to look, in order: a path relative to the run, which survives moving both together, then an
 *     absolute path, which survives moving the run alone
 */
public record DatasetReference(List<String> paths, String fingerprint) {
    static DatasetReference from(Path run, Dataset dataset, boolean relativeOnly) {
        Path to = AtomicFiles.canonical(dataset.folder());
        List<String> paths = new ArrayList<>(
                AtomicFiles.relative(AtomicFiles.canonical(run), to).stream().toList());
        if (paths.isEmpty() || !relativeOnly) {
            paths.add(to.toString());
        }
        return new DatasetReference(paths, dataset.fingerprint());
    }

    /** Returns the paths that hold a dataset. A sample dataset is also looked for in this installation. */
    Stream<Path> candidates(Path run) {
        return Stream.concat(
                        paths.stream().map(path -> PortablePaths.folderAt(AtomicFiles.canonical(run), path)),
                        paths.stream().map(PortablePaths::sampleAt))
                .flatMap(Optional::stream)
                .filter(FolderKind.DATASET::matches)
                .distinct();
    }
}
