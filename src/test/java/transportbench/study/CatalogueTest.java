package transportbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.io.FolderKind;
import transportbench.job.Job;
import transportbench.job.State;
import transportbench.train.Settings;

class CatalogueTest {
    @TempDir
    Path temp;

    @Test
    void aRunBringsItsDatasetAndKeepsItsJobWhenThatGoes() {
        Workspace workspace = new Workspace(Disk.real(temp.resolve("workspace")), List.of());
        Dataset elsewhere = Fixtures.dataset(Disk.real(temp.resolve("data")), 5);
        Path run = Fixtures.plan(elsewhere, "mean", Settings.NONE, workspace.place(FolderKind.RUN, "run"))
                .folder();
        new Job(run).enqueue();
        Catalogue found = Catalogue.of(workspace);
        assertThat(found.dataset(elsewhere.folder())).isPresent();
        assertThat(found.runsOn(elsewhere.folder())).hasSize(1);
        assertThat(found).isEqualTo(Catalogue.of(workspace));

        Disk.delete(elsewhere.folder());
        assertThat(Catalogue.of(workspace).state(run)).isEqualTo(State.QUEUED);
        assertThat(Catalogue.of(workspace).problems().get(run)).contains("is no longer at");
    }

    @Test
    void removingDeletesOnlyTheUsersOwnFolders() {
        Workspace workspace = new Workspace(Disk.real(temp.resolve("workspace")), List.of());
        Path own =
                Fixtures.dataset(workspace.place(FolderKind.DATASET, "mine"), 1).folder();
        Path opened = Fixtures.dataset(Disk.real(temp.resolve("theirs")), 1).folder();
        workspace.open(opened);
        assertThat(workspace.folders()).containsExactly(own, opened);
        workspace.folders().forEach(workspace::remove);
        assertThat(workspace.folders()).isEmpty();
        assertThat(own).doesNotExist();
        assertThat(opened).isNotEmptyDirectory();
        assertThatThrownBy(() -> workspace.place(FolderKind.RUN, "../escape"))
                .hasMessageContaining("cannot name a folder");
    }
}
