package transportbench.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.BusyFiles;
import transportbench.io.FolderKind;
import transportbench.io.PortablePaths;
import transportbench.job.Job;
import transportbench.run.Run;
import transportbench.run.RunTextFile;

/**
 * Keeps deleted runs until the user empties it, so that a deletion can be undone. A run is moved, in one step, to
 * {@code trash/MILLISECONDS-NAME}. There is no other state, so a crash leaves it whole in one place or the other.
 */
public record Trash(Workspace workspace) {

    private static final Pattern ENTRY_NAME = Pattern.compile("(\\d{1,15})-(.+)");

    /**
     * A deleted run.
     *
     * @param name the name that its folder had
     * @param label the name that the user gave it, or else its folder's
     */
    public record Entry(Path folder, String name, String label, Instant deleted) {}

    /** Returns the deleted runs, the latest first. */
    public List<Entry> entries() {
        return AtomicFiles.list(folder()).stream()
                .flatMap(path -> entryAt(path).stream())
                .sorted(Comparator.comparing(Entry::deleted).reversed())
                .toList();
    }

    /** Throws unless the run is the workspace's own and its job is neither queued nor running. */
    public void requireDeletable(Path run) {
        FolderKind.RUN.require(run);
        String name = Run.displayName(run);
        if (!workspace.owns(run)) {
            throw new UserException("%s is %s, so it cannot be deleted here.".formatted(name, workspace.origin(run)));
        }
        if (new Job(run).isActive()) {
            throw new UserException(name + " is queued or running; cancel its job before you delete it.");
        }
    }

    public Entry add(Path run, Instant now) {
        requireDeletable(run);
        Path target = folder().resolve(now.toEpochMilli() + "-" + run.getFileName());
        AtomicFiles.createParents(target);
        try {
            BusyFiles.move(run, target);
        } catch (IOException e) {
            throw AtomicFiles.cannotDelete(run, e);
        }
        workspace.forget(run);
        return entryAt(target).orElseThrow();
    }

    /** Puts a run back and returns its folder, which has a new name only if another run has taken the old one. */
    public Path restore(Entry entry) {
        Path runs = new StudyFolder(workspace.root()).subfolder(FolderKind.RUN);
        Path target = Stream.concat(
                        Stream.of(entry.name()), Stream.iterate(1, k -> k + 1).map(k -> entry.name() + "-" + k))
                .map(name -> PortablePaths.resolveIgnoringCase(runs, name))
                .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        if (!Files.exists(entry.folder())) {
            throw new UserException(entry.name() + " is no longer in the trash.");
        }
        move(entry.folder(), target);
        return AtomicFiles.canonical(target);
    }

    /** Deletes runs for good. Each is first renamed, so that a half-deleted run is never offered for restoring. */
    public void remove(List<Entry> entries) {
        entries.stream()
                .map(Entry::folder)
                .filter(Files::exists)
                .forEach(run -> move(run, run.resolveSibling("." + run.getFileName() + ".0.partial")));
        AtomicFiles.list(folder()).stream().filter(AtomicFiles::isTemporary).forEach(AtomicFiles::delete);
    }

    private static Optional<Entry> entryAt(Path path) {
        return Optional.of(ENTRY_NAME.matcher(String.valueOf(path.getFileName())))
                .filter(Matcher::matches)
                .map(name -> new Entry(
                        path,
                        name.group(2),
                        StringUtils.defaultIfEmpty(RunTextFile.nameIn(path).read(), name.group(2)),
                        Instant.ofEpochMilli(Long.parseLong(name.group(1)))));
    }

    private static void move(Path from, Path to) {
        AtomicFiles.createParents(to);
        try {
            BusyFiles.move(from, to);
        } catch (IOException e) {
            throw AtomicFiles.cannotWrite(to, e);
        }
    }

    private Path folder() {
        return workspace.root().resolve("trash");
    }
}
