package transportbench.workspace;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.base.Installation;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;

/**
 * A reference from a saved comparison to a dataset or run folder.
 *
 * @param paths the paths to try in order: one relative to the file, which holds if both move together, then the
 *     absolute one, which holds if only the file moves
 * @param sample the folder's path within the sample data, so that the file opens on any installation; null for any
 *     other folder
 */
public record FolderLink(
        List<String> paths,
        @JsonSetter(nulls = Nulls.SET) @Nullable String sample) {
    public FolderLink {
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("a link has no path");
        }
    }

    public static FolderLink to(Path folder, Path file) {
        Path target = AtomicFiles.canonical(folder);
        return new FolderLink(
                Stream.concat(AtomicFiles.relative(folderOf(file), target).stream(), Stream.of(target.toString()))
                        .toList(),
                Installation.sampleData()
                        .map(AtomicFiles::canonical)
                        .filter(target::startsWith)
                        .flatMap(samples -> AtomicFiles.relative(samples, target))
                        .orElse(null));
    }

    /**
     * Finds the folder, or throws an error that names it. The last place tried is beside the file, for a folder that
     * was handed out with it.
     */
    public Path resolve(Path file, FolderKind kind) {
        Stream<File> inSamples = Installation.sampleData().stream()
                .flatMap(samples -> Stream.ofNullable(sample).map(path -> new File(samples.toFile(), path)));
        // A Path throws on a name that only another operating system allows, whereas such a File just does not exist.
        return Stream.of(
                        paths.stream()
                                .map(File::new)
                                .map(path -> path.isAbsolute()
                                        ? path
                                        : new File(folderOf(file).toFile(), path.getPath())),
                        inSamples,
                        Stream.of(new File(folderOf(file).toFile(), FilenameUtils.getName(lastPath()))))
                .flatMap(Function.identity())
                .filter(File::isDirectory)
                .map(File::toPath)
                .map(AtomicFiles::canonical)
                .filter(kind::matches)
                .findFirst()
                .orElseThrow(() -> new UserException("The %s %s is missing: it is no longer at %s."
                        .formatted(EnumNames.of(kind), FilenameUtils.getName(lastPath()), lastPath())));
    }

    private String lastPath() {
        return paths.get(paths.size() - 1);
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(AtomicFiles.canonical(file).getParent());
    }
}
