package transportbench.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.io.PortablePaths;

/**
 * The items that the user last opened in the window, newest first. An item is one file or folder, or several that were
 * opened together.
 */
public record RecentFiles(Workspace workspace) {
    private static final int MAX_ITEMS = 10;
    private static final int FORMAT_VERSION = 1;

    /** The contents of {@code recent.json}. */
    record Content(int formatVersion, List<List<String>> opened) {}

    /**
     * Returns the items. The list is only a convenience, so a missing or damaged file counts as empty, and another
     * operating system's paths are left out.
     */
    public List<List<Path>> all() {
        try {
            return Json.readVersioned(file(), Content.class, FORMAT_VERSION).opened().stream()
                    .filter(paths -> !paths.isEmpty()
                            && paths.stream()
                                    .allMatch(
                                            path -> PortablePaths.absolute(path).isPresent()))
                    .map(paths -> paths.stream().map(Path::of).toList())
                    .toList();
        } catch (UserException e) {
            return List.of();
        }
    }

    public void add(List<Path> paths) {
        AtomicFiles.createParents(file());
        Json.write(
                file(),
                new Content(
                        FORMAT_VERSION,
                        Stream.concat(Stream.of(paths), all().stream())
                                .map(item -> item.stream()
                                        .map(path -> path.toAbsolutePath().toString())
                                        .toList())
                                .distinct()
                                .limit(MAX_ITEMS)
                                .toList()));
    }

    private Path file() {
        return workspace.root().resolve("recent.json");
    }
}
