package transportbench.train;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.io.FolderKind;

/**
 * Which data a run learned from.
 *
 * @param paths where to look, in order: relative to the run, for when both move, then absolute, for when the run does
 */
public record DataLink(List<String> paths, String fingerprint) {
    static DataLink from(Path run, Dataset dataset, boolean relativeOnly) {
        Path to = Disk.real(dataset.folder());
        List<String> paths =
                new ArrayList<>(Disk.relative(Disk.real(run), to).stream().toList());
        if (paths.isEmpty() || !relativeOnly) {
            paths.add(to.toString());
        }
        return new DataLink(paths, dataset.fingerprint());
    }

    /** Those of the paths that hold a dataset. */
    Stream<Path> candidates(Path run) {
        return paths.stream()
                .map(path -> Disk.real(Disk.real(run).resolve(path)))
                .filter(FolderKind.DATASET::matches)
                .distinct();
    }
}
