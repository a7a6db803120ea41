package transportbench.study;

import dev.dirs.BaseDirectories;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.Names;
import transportbench.base.UserException;
import transportbench.io.Disk;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.io.intake.SourceFiles;
import transportbench.job.gpu.Gpu;

/**
 * Where the window finds datasets and runs: the samples that ship with it, the user's own work, and folders elsewhere
 * that they have opened. Nothing is written until there is something to keep.
 */
public record Workspace(Path root, List<Path> sampleFolders) {
    private static final int LONGEST_NAME = 80;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{N} ._-]*[\\p{L}\\p{N}])?");

    /** {@code opened.json}. */
    record Opened(int formatVersion, List<String> folders) {}

    /** In the platform's data directory, unless {@code TRANSPORTBENCH_WORKSPACE} names another. */
    public static Workspace standard() {
        String chosen = System.getenv("TRANSPORTBENCH_WORKSPACE");
        Path root = chosen == null || chosen.isBlank()
                ? Path.of(BaseDirectories.get().dataLocalDir, "transportbench")
                : Path.of(chosen);
        return new Workspace(
                Disk.real(root), SampleData.folder().map(SampleData::contents).orElse(List.of()));
    }

    public Gpu gpu() {
        return new Gpu(root);
    }

    /** Every folder to list: samples, then the user's own, then opened ones. */
    public List<Path> folders() {
        Stream<Path> own = Arrays.stream(FolderKind.values())
                .flatMap(kind -> Disk.list(shelf(kind)).stream().filter(kind::matches));
        return Stream.of(sampleFolders.stream(), own, opened().stream())
                .flatMap(Function.identity())
                .filter(folder -> !Disk.isPartial(folder))
                .map(Disk::real)
                .distinct()
                .toList();
    }

    /** Whether the folder is the user's own work, kept here. */
    public boolean owns(Path folder) {
        return Arrays.stream(FolderKind.values())
                .anyMatch(kind -> Disk.real(shelf(kind)).equals(folder.getParent()));
    }

    /** Where new work of that name goes. */
    public Path place(FolderKind kind, String name) {
        if (name.length() > LONGEST_NAME || !NAME.matcher(name).matches()) {
            throw new UserException(
                    "'%s' cannot name a folder; use up to %d letters and digits, with spaces, dots or dashes between them."
                            .formatted(name, LONGEST_NAME));
        }
        return shelf(kind).resolve(name);
    }

    /** {@code stem-1}, or the first such name that is free. */
    public String freeName(FolderKind kind, String stem) {
        return IntStream.iterate(1, k -> k + 1)
                .mapToObj(k -> stem + "-" + k)
                .filter(name -> !Files.exists(place(kind, name)))
                .findFirst()
                .orElseThrow();
    }

    /** A free name like that of a file that is imported. */
    public String nameAfter(FolderKind kind, Path source) {
        String stem =
                StringUtils.left(SourceFiles.stem(source), LONGEST_NAME - 10).replaceAll("[^\\p{L}\\p{N} ._-]+", "-");
        String name =
                NAME.matcher(stem).results().map(MatchResult::group).findFirst().orElse("imported");
        return Files.exists(place(kind, name)) ? freeName(kind, name) : name;
    }

    /** Lists a folder from elsewhere, from now on. */
    public void open(Path folder) {
        saveOpened(
                Stream.concat(opened().stream(), Stream.of(Disk.real(folder))).distinct());
    }

    /** Deletes the user's own folder, and only stops listing one from elsewhere. */
    public void remove(Path folder) {
        if (owns(folder)) {
            Disk.delete(folder);
        }
        if (opened().contains(folder)) {
            saveOpened(opened().stream().filter(each -> !each.equals(folder)));
        }
    }

    private Path shelf(FolderKind kind) {
        return root.resolve(Names.of(kind) + "s");
    }

    private List<Path> opened() {
        return Files.exists(openedFile())
                ? Json.readVersioned(openedFile(), Opened.class, 1).folders().stream()
                        .map(Path::of)
                        .toList()
                : List.of();
    }

    private void saveOpened(Stream<Path> folders) {
        Disk.createParents(openedFile());
        Json.write(openedFile(), new Opened(1, folders.map(Path::toString).toList()));
    }

    private Path openedFile() {
        return root.resolve("opened.json");
    }
}
