package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.Workspace;

class WorkspaceViewModelTest {
    @Test
    void closingFinishesTheActionsAskedForAndIgnoresLaterOnes(@TempDir Path temp) {
        WorkspaceViewModel model = new WorkspaceViewModel(new Workspace(temp, List.of()));
        List<String> done = new CopyOnWriteArrayList<>();

        model.runInBackground(() -> done.add("before"));
        model.close();
        model.runInBackground(() -> done.add("after"));

        assertThat(done).containsExactly("before");
    }
}
