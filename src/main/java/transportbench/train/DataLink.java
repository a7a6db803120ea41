package transportbench.train;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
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
        Path from = Disk.real(run);
        Path to = Disk.real(dataset.folder());
        List<String> paths = new ArrayList<>();
        if (Objects.equals(from.getRoot(), to.getRoot())) {
            paths.add(FilenameUtils.separatorsToUnix(from.relativize(to).toString()));
        }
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
