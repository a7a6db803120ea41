package transportbench.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;

class BusyFilesTest {
    private final WindowsLikeFileSystem windows = new WindowsLikeFileSystem();
    private Path folder;
    private Path file;

    @BeforeEach
    void makeFile(@TempDir Path temp) throws IOException {
        folder = Files.createDirectory(windows.wrap(temp).resolve("run"));
        file = Files.writeString(folder.resolve("run.json"), "old");
    }

    /** Runs an action while a reader has the file open, and closes it once the action has been refused. */
    private void whileBrieflyOpen(Runnable action) throws IOException {
        CompletableFuture<Void> done;
        try (InputStream reader = Files.newInputStream(file)) {
            done = CompletableFuture.runAsync(action);
            Fixtures.await("a refusal", () -> windows.refusals() > 0);
            assertThat(reader.readAllBytes()).asString().isEqualTo("old");
        }
        done.join();
    }

    @Test
    void aReplacementWaitsForAReader() throws IOException {
        whileBrieflyOpen(() -> AtomicFiles.write(file, "new"));
        assertThat(Files.readString(file)).isEqualTo("new");
        assertThat(AtomicFiles.list(folder)).containsExactly(file);
    }

    @Test
    void aDeletionWaitsForAReader() throws IOException {
        whileBrieflyOpen(() -> AtomicFiles.delete(folder));
        assertThat(Files.exists(folder)).isFalse();
    }

    @Test
    void aFolderIsRenamedBeforeAnyOfItIsDeleted() throws IOException {
        Path other = Files.writeString(folder.resolve("a.txt"), "");
        CompletableFuture<Void> done;
        try (InputStream reader = Files.newInputStream(file)) {
            done = CompletableFuture.runAsync(() -> AtomicFiles.deleteWhole(folder));
            Fixtures.await("a refusal", () -> windows.refusals() > 0);
            assertThat(AtomicFiles.list(folder)).containsExactly(other, file);
        }
        done.join();
        assertThat(AtomicFiles.list(folder.getParent())).isEmpty();
    }

    @Test
    void aFileThatStaysOpenKeepsItsContentsAndTheErrorSaysWhatToDo() throws IOException {
        try (InputStream reader = Files.newInputStream(file)) {
            AtomicFiles.writeIfPossible(file, "new");
            assertThat(AtomicFiles.list(folder)).containsExactly(file);
            assertThatThrownBy(() -> BusyFiles.delete(file, BusyFiles.BRIEF_WAIT))
                    .satisfies(refusal -> assertThat(AtomicFiles.cannotWrite(file, refusal))
                            .hasMessageContaining("close any program that has it open"));
        }
        assertThat(Files.readString(file)).isEqualTo("old");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aDeletionDoesNotFollowALink(@TempDir Path other) throws IOException {
        Path inner = Files.createDirectory(other.resolve("inner"));
        Files.createSymbolicLink(inner.resolve("link"), folder.toFile().toPath());
        AtomicFiles.delete(inner);
        assertThat(inner).doesNotExist();
        assertThat(Files.readString(file)).isEqualTo("old");
    }

    @Test
    void anOutputCannotHaveADevicesName() {
        assertThatThrownBy(() -> OutputPaths.createFile(folder.resolve("con.png"), path -> {}))
                .hasMessageContaining("Windows does not allow 'con.png'");
        assertThatThrownBy(() -> OutputPaths.requireVacant(folder.resolve("AUX/run")))
                .hasMessageContaining("Windows does not allow 'AUX'");
        assertThatThrownBy(() -> OutputPaths.requireVacant(folder.resolve("run.")))
                .hasMessageContaining("Windows does not allow 'run.'");
        OutputPaths.requireVacant(folder.resolve(".././console"));
    }

    @Test
    void noOtherClassMovesOrDeletesAFile() throws IOException {
        Pattern call =
                Pattern.compile("\\b(Files|FileUtils|PathUtils)(\\.|::)(move|delete|forceDelete)|\\.renameTo\\(");
        try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
            assertThat(sources.filter(Files::isRegularFile)
                            .filter(source -> call.matcher(new String(AtomicFiles.read(source), StandardCharsets.UTF_8))
                                    .find())
                            .map(AtomicFiles::fileName))
                    .containsExactly("BusyFiles.java");
        }
    }
}
