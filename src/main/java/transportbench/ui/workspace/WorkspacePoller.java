package transportbench.ui.workspace;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import transportbench.base.Threads;
import transportbench.job.JobQueue;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.workspace.Workspace;
import transportbench.workspace.WorkspaceSnapshot;

/**
 * Reads the workspace from the disk twice a second, and starts the jobs that are queued. The same background thread
 * runs the window's actions, so a snapshot never shows half of an action.
 */
final class WorkspacePoller implements AutoCloseable {
    private static final long POLL_MILLIS = 500;
    private static final long CLOSE_TIMEOUT_SECONDS = 120;

    private final Workspace workspace;
    private final JobQueue queue;
    private final Consumer<String> onFailure;
    private final ScheduledExecutorService thread = Threads.timer("workspace");
    private final ReadOnlyObjectWrapper<WorkspaceSnapshot> snapshot =
            new ReadOnlyObjectWrapper<>(WorkspaceSnapshot.EMPTY);
    private String lastFailure = "";

    /** The last snapshot that was read. Only the background thread uses it. */
    private WorkspaceSnapshot previous = WorkspaceSnapshot.EMPTY;

    @SuppressWarnings("FutureReturnValueIgnored") // Each poll reports its own failure.
    WorkspacePoller(Workspace workspace, JobQueue queue, Consumer<String> onFailure) {
        this.workspace = workspace;
        this.queue = queue;
        this.onFailure = onFailure;
        thread.scheduleWithFixedDelay(this::poll, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    ReadOnlyObjectProperty<WorkspaceSnapshot> snapshot() {
        return snapshot.getReadOnlyProperty();
    }

    /**
     * Runs an action in the background. The JavaFX thread gets its result once the snapshot shows its effect. After
     * {@link #close} it does nothing, since only a result that arrives late can still ask for an action.
     */
    <T> void run(Supplier<T> action, Consumer<T> done, Consumer<String> failed) {
        if (thread.isShutdown()) {
            return;
        }
        thread.execute(() -> {
            Runnable delivery = LatestRequestRunner.attempt(action, done, failed);
            poll();
            Platform.runLater(delivery);
        });
    }

    /** Stops polling, once the actions already asked for are done. Running jobs go on. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(CLOSE_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void poll() {
        Platform.runLater(LatestRequestRunner.attempt(
                () -> {
                    previous = WorkspaceSnapshot.of(workspace, previous);
                    return previous.withJobs(queue.advance(previous.jobs()));
                },
                found -> {
                    lastFailure = "";
                    if (!found.equals(snapshot.get())) {
                        snapshot.set(found);
                    }
                },
                failure -> {
                    if (!failure.equals(lastFailure)) {
                        lastFailure = failure;
                        onFailure.accept(failure);
                    }
                }));
    }
}
