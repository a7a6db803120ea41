package transportbench.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.Json;

/** Tests that a workspace can be copied between operating systems. */
class PortableWorkspaceTest {
    private static final String FOREIGN = SystemUtils.IS_OS_WINDOWS ? "/home/zoë/run 12:30" : "D:\\Zoë\\run";

    @TempDir
    Path temp;

    private Workspace workspace() {
        return new Workspace(AtomicFiles.canonical(temp), List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"con", "NUL", "Aux.v2", "com1", "LPT9 .a", "com²"})
    void aDevicesNameIsRefusedAndNeverSuggested(String name) {
        assertThatThrownBy(() -> workspace().pathFor(FolderKind.RUN, name))
                .hasMessageContaining("Windows does not allow");
        assertThatThrownBy(() -> workspace().sweepPath(name)).hasMessageContaining("Windows does not allow");
        String suggested = workspace().unusedNameFor(FolderKind.DATASET, Path.of(name + ".npz"));
        assertThat(suggested).isEqualTo(name.replace('.', '-') + "-1");
    }

    @Test
    void namesThatDifferOnlyInCaseAreTheSameName() throws IOException {
        Path taken = Files.createDirectories(workspace().pathFor(FolderKind.RUN, "FNO-1"));
        assertThat(workspace().pathFor(FolderKind.RUN, "fno-1")).isEqualTo(taken);
        assertThat(workspace().unusedName(FolderKind.RUN, "fno")).isEqualTo("fno-2");
    }

    @Test
    void anotherSystemsFoldersAreNotListedButAreRemembered() {
        Path opened = temp.resolve("opened.json");
        Json.write(opened, new Workspace.OpenedFolders(1, List.of(FOREIGN, "/not\0a path")));
        Json.write(temp.resolve("recent.json"), new RecentFiles.Content(1, List.of(List.of(FOREIGN))));
        Path data =
                AtomicFiles.canonical(Fixtures.dataset(temp.resolve("data"), 3).folder());

        workspace().open(data);
        assertThat(workspace().folders()).containsExactly(data);
        assertThat(WorkspaceSnapshot.of(workspace()).problems()).isEmpty();
        assertThat(new RecentFiles(workspace()).all()).isEmpty();

        workspace().remove(data);
        assertThat(Json.read(opened, Workspace.OpenedFolders.class).folders()).containsExactly(FOREIGN, "/not\0a path");
    }
}
