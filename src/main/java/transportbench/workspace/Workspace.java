package transportbench.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.DataFolder;
import transportbench.base.Installation;
import transportbench.base.UserException;
import transportbench.importer.source.SourceFiles;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.io.PortablePaths;
import transportbench.job.gpu.GpuSetup;
import transportbench.tensor.runtime.CudaLibtorch;

/**
 * The datasets and runs that the window lists: the shipped samples, the user's own work, and folders opened from
 * elsewhere. Nothing is written to disk until there is something to save.
 *
 * @param environmentLibtorch the CUDA libtorch that the environment names
 */
public record Workspace(Path root, List<Path> sampleFolders, Optional<Path> environmentLibtorch) {
    private static final String STUDIES = "studies";
    private static final String SWEEPS = "sweeps";
    private static final int MAX_NAME_LENGTH = 80;
    private static final Pattern VALID_NAME = Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{N} ._-]*[\\p{L}\\p{N}])?");

    /** The contents of {@code opened.json}. */
    record OpenedFolders(int formatVersion, List<String> folders) {}

    /** Creates a workspace that ignores any libtorch in the environment. */
    public Workspace(Path root, List<Path> sampleFolders) {
        this(root, sampleFolders, Optional.empty());
    }

    /** Returns the workspace in the user's data folder. */
    public static Workspace standard() {
        return new Workspace(
                AtomicFiles.canonical(DataFolder.path()),
                Installation.sampleData().map(SampleData::contents).orElse(List.of()),
                CudaLibtorch.pathFromEnvironment());
    }

    public GpuSetup gpu() {
        return new GpuSetup(root, environmentLibtorch);
    }

    public Trash trash() {
        return new Trash(this);
    }

    /** Returns every dataset and run folder: the samples, the user's own, opened ones, then those of studies and sweeps. */
    public List<Path> folders() {
        Stream<Path> studyContents = Stream.concat(studies().stream(), sweeps().stream())
                .flatMap(study -> new StudyFolder(study).contents().stream());
        return Stream.of(
                        sampleFolders.stream(),
                        new StudyFolder(root).contents().stream(),
                        opened().stream()
                                .filter(folder -> !StudyFolder.isStudy(folder) && !SweepFolder.isSweep(folder)),
                        studyContents)
                .flatMap(Function.identity())
                .filter(folder -> !AtomicFiles.isTemporary(folder))
                .map(AtomicFiles::canonical)
                .distinct()
                .toList();
    }

    /** Returns the folders of benchmark studies, in the workspace or opened from elsewhere. */
    public List<Path> studies() {
        return Stream.concat(AtomicFiles.list(root.resolve(STUDIES)).stream(), opened().stream())
                .filter(folder -> StudyFolder.isStudy(folder) && !AtomicFiles.isTemporary(folder))
                .map(AtomicFiles::canonical)
                .distinct()
                .toList();
    }

    /** Returns the folders of sweeps, in the workspace or opened from elsewhere. */
    public List<Path> sweeps() {
        return Stream.concat(AtomicFiles.list(root.resolve(SWEEPS)).stream(), opened().stream())
                .filter(folder -> SweepFolder.isSweep(folder) && !AtomicFiles.isTemporary(folder))
                .map(AtomicFiles::canonical)
                .distinct()
                .toList();
    }

    /** Returns the path of a sweep with that name, or throws if the name is not allowed. */
    public Path sweepPath(String name) {
        return pathIn(root.resolve(SWEEPS), name);
    }

    /** Returns an unused path for a new study. */
    public Path unusedStudyPath() {
        return IntStream.iterate(1, k -> k + 1)
                .mapToObj(k -> root.resolve(STUDIES).resolve("study-" + k))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }

    /** Returns whether a dataset, run, study or sweep is stored in the workspace itself. */
    public boolean owns(Path folder) {
        return Stream.concat(
                        Arrays.stream(FolderKind.values()).map(this::subfolder),
                        Stream.of(STUDIES, SWEEPS).map(root::resolve))
                .anyMatch(subfolder -> AtomicFiles.canonical(subfolder).equals(folder.getParent()));
    }

    /** Says where a listed folder comes from, in words that can follow "is". */
    public String origin(Path folder) {
        if (owns(folder)) {
            return "in your workspace";
        }
        if (sampleFolders.contains(folder)) {
            return "a read-only sample";
        }
        if (SweepFolder.isSweep(folder.resolveSibling(".."))) {
            return "part of a sweep";
        }
        return StudyFolder.isStudy(folder.resolveSibling("..")) ? "part of a study" : "outside your workspace";
    }

    /** Returns the path of a dataset or run with that name, or throws if the name is not allowed. */
    public Path pathFor(FolderKind kind, String name) {
        return pathIn(subfolder(kind), name);
    }

    /** Names follow Windows' rules on every system, so that the workspace can be copied to any other. */
    private static Path pathIn(Path parent, String name) {
        if (name.length() > MAX_NAME_LENGTH || !VALID_NAME.matcher(name).matches()) {
            throw new UserException(
                    "'%s' cannot name a folder; use up to %d letters and digits, with spaces, dots or dashes between them."
                            .formatted(name, MAX_NAME_LENGTH));
        }
        if (PortablePaths.isReserved(name)) {
            throw PortablePaths.reserved(name);
        }
        return PortablePaths.resolveIgnoringCase(parent, name);
    }

    /** Returns the first name among {@code stem-1}, {@code stem-2} and so on that is neither in use nor in the trash. */
    public String unusedName(FolderKind kind, String stem) {
        List<String> deleted = trash().entries().stream().map(Trash.Entry::name).toList();
        return IntStream.iterate(1, k -> k + 1)
                .mapToObj(k -> (PortablePaths.isReserved(stem + "-") ? stem.replace('.', '-') : stem) + "-" + k)
                .filter(name -> !Files.exists(pathFor(kind, name)) && !deleted.contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** Returns an unused name that is based on the name of an imported file. */
    public String unusedNameFor(FolderKind kind, Path source) {
        String stem = StringUtils.left(SourceFiles.stem(source), MAX_NAME_LENGTH - 10)
                .replaceAll("[^\\p{L}\\p{N} ._-]+", "-");
        String name = VALID_NAME
                .matcher(stem)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("imported");
        return PortablePaths.isReserved(name) || Files.exists(pathFor(kind, name)) ? unusedName(kind, name) : name;
    }

    /** Adds a folder from elsewhere to those that the workspace lists. */
    public void open(Path folder) {
        saveOpened(Stream.concat(
                        storedOpened().stream(),
                        Stream.of(AtomicFiles.canonical(folder).toString()))
                .distinct());
    }

    /** Deletes a folder that the workspace owns. A folder from elsewhere is only taken off the list. */
    public void remove(Path folder) {
        if (owns(folder)) {
            AtomicFiles.deleteWhole(folder);
        }
        forget(folder);
    }

    /** Takes a folder off the list of those that were opened. */
    void forget(Path folder) {
        if (opened().contains(folder)) {
            saveOpened(storedOpened().stream()
                    .filter(other -> !PortablePaths.absolute(other).equals(Optional.of(folder))));
        }
    }

    private Path subfolder(FolderKind kind) {
        return new StudyFolder(root).subfolder(kind);
    }

    /** Returns the opened folders. Those of another operating system stay in the file, for when the workspace returns. */
    private List<Path> opened() {
        return storedOpened().stream()
                .flatMap(folder -> PortablePaths.absolute(folder).stream())
                .toList();
    }

    private List<String> storedOpened() {
        return Files.exists(openedFile())
                ? Json.readVersioned(openedFile(), OpenedFolders.class, 1).folders()
                : List.of();
    }

    private void saveOpened(Stream<String> folders) {
        AtomicFiles.createParents(openedFile());
        Json.write(openedFile(), new OpenedFolders(1, folders.toList()));
    }

    private Path openedFile() {
        return root.resolve("opened.json");
    }
}
