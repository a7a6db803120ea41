package transportbench.ui.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.MenuItem;
import transportbench.run.Run;
import transportbench.run.TrustedModelFiles;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.ModalOverlay;
import transportbench.workspace.WorkspaceSnapshot;

/**
 * Asks for consent before the window runs an external model's code. It asks once for each run, and the run's menu can
 * ask again.
 */
public final class TrustPrompt {
    private final WorkspaceViewModel workspaceModel;
    private final ModalOverlay overlay;
    private final Set<Run> checked = new HashSet<>();
    private final Set<Run> untrusted = new HashSet<>();

    public TrustPrompt(WorkspaceViewModel workspaceModel, SelectionViewModel selectionModel, ModalOverlay overlay) {
        this.workspaceModel = workspaceModel;
        this.overlay = overlay;
        Set<Run> asked = new HashSet<>();
        Runnable askAboutTickedRun = () -> selectionModel.selection().get().stream()
                .flatMap(selected -> selected.runs().stream())
                .filter(run -> untrusted.contains(run) && !overlay.isVisible() && asked.add(run))
                .findFirst()
                .ifPresent(this::ask);
        workspaceModel
                .snapshot()
                .subscribe(snapshot -> snapshot.runs().forEach(entry -> check(entry.run(), askAboutTickedRun)));
        selectionModel.selection().subscribe(askAboutTickedRun);
    }

    /**
     * Checks whether a run's program is trusted. Hashing a large file is slow, so this happens once, in the background.
     */
    private void check(Run run, Runnable ifUntrusted) {
        run.externalModelFile()
                .filter(ignored -> checked.add(run))
                .ifPresent(file -> workspaceModel.computeInBackground(
                        () -> !Files.exists(file) || TrustedModelFiles.contains(file), trustedOrMissing -> {
                            if (!trustedOrMissing) {
                                untrusted.add(run);
                                ifUntrusted.run();
                            }
                        }));
    }

    /** Returns the "Trust…" menu item if the folder holds an untrusted run. */
    Optional<MenuItem> item(Path folder) {
        return workspaceModel
                .snapshot()
                .get()
                .run(folder)
                .map(WorkspaceSnapshot.RunEntry::run)
                .filter(untrusted::contains)
                .map(run -> ActionControls.item("Trust…", () -> ask(run)));
    }

    private void ask(Run run) {
        Path file = run.externalModelFile().orElseThrow();
        overlay.confirm(
                "Run the program in " + run.name() + "?",
                "%s\n\n%s Go on only if you trust where it came from. Your answer is remembered for this file."
                        .formatted(file, TrustedModelFiles.warningFor(file)),
                "Trust and run",
                () -> workspaceModel.trust(file, () -> untrusted.remove(run)));
    }
}
