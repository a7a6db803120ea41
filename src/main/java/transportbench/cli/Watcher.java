package transportbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import transportbench.base.Names;
import transportbench.base.UserException;
import transportbench.job.Job;
import transportbench.job.State;
import transportbench.job.Status;
import transportbench.job.Work;
import transportbench.job.WorkerProcess;

/** Sees a job through from a terminal: starts its worker unless one is running, and shows its progress. */
final class Watcher {
    private static final long POLL_NANOS = 200_000_000;
    private static final int TERMINAL_REFRESH_MILLIS = 200;
    private static final int LOG_REFRESH_MILLIS = 5000;
    private static final int LOG_WIDTH = 100;

    private final Job job;
    private final PrintWriter err;
    private volatile Status status;

    private Watcher(Job job, PrintWriter err) {
        this.job = job;
        this.err = err;
        this.status = job.status();
    }

    /** Returns the exit code. */
    static int finish(Path folder, PrintWriter err) {
        Job job = new Job(folder);
        job.enqueue();
        Watcher watcher = new Watcher(job, err);
        // Ctrl-C pauses the job, so that it does not run on unseen.
        Thread pause = new Thread(() -> {
            job.pause();
            err.printf("%nPausing; go on with: resume %s%n", folder);
        });
        Runtime.getRuntime().addShutdownHook(pause);
        try {
            watcher.watch(WorkerProcess.start(job, false));
        } finally {
            forget(pause);
        }
        return watcher.exitCode(folder);
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has the last word.
            LockSupport.park();
        }
    }

    private void watch(WorkerProcess worker) {
        ProgressBar bar = null;
        try {
            while (worker.alive() || status.state() == State.RUNNING) {
                LockSupport.parkNanos(POLL_NANOS);
                status = job.status();
                // Opened late, so that a job that fails at once prints its one line and nothing else.
                if (bar == null && status.state() == State.RUNNING && status.secondsLeft() >= 0) {
                    bar = open();
                }
                if (bar != null) {
                    bar.stepTo(status.done()).setExtraMessage(status.state() == State.RUNNING ? status.detail() : "");
                }
            }
        } finally {
            if (bar != null) {
                bar.close();
            }
        }
        worker.failure().ifPresent(failure -> {
            throw new UserException(failure);
        });
        status = job.status();
    }

    @SuppressWarnings("SystemConsoleNull") // Where it is never null, a log gets a terminal's bar, which does no harm.
    private ProgressBar open() {
        ProgressBarBuilder builder = new ProgressBarBuilder()
                .setTaskName(Work.in(job.folder()).unit() + "s")
                .setInitialMax(status.total())
                .startsFrom(status.done(), Duration.ZERO)
                .setStyle(ProgressBarStyle.ASCII)
                .setEtaFunction(
                        state -> Optional.of(Duration.ofSeconds(Math.round(Math.max(0, status.secondsLeft())))));
        return System.console() == null
                ? builder.setUpdateIntervalMillis(LOG_REFRESH_MILLIS)
                        .setConsumer(new DelegatingProgressBarConsumer(err::println, LOG_WIDTH))
                        .build()
                : builder.setUpdateIntervalMillis(TERMINAL_REFRESH_MILLIS).build();
    }

    private int exitCode(Path folder) {
        if (status.state() == State.DONE) {
            return 0;
        }
        if (status.state() == State.FAILED) {
            throw new UserException(status.detail());
        }
        err.printf(
                "%s was %s at %d of %d; go on with: resume %s%n",
                folder, Names.of(status.state()), status.done(), status.total(), folder);
        return Cli.STOPPED;
    }
}
