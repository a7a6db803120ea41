package transportbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import transportbench.base.Monitor;
import transportbench.base.Names;
import transportbench.base.UserException;
import transportbench.job.Job;
import transportbench.job.State;
import transportbench.job.Status;
import transportbench.job.Work;
import transportbench.job.WorkerProcess;
import transportbench.job.gpu.Gpu;
import transportbench.tensor.Device;
import transportbench.train.Compute;

/** Sees a job through from a terminal: starts its worker unless one is running, and shows its progress. */
final class Watcher {
    private static final long POLL_NANOS = 200_000_000;

    private Watcher() {}

    /** Returns the exit code. Ctrl-C pauses the job, so that it does not run on unseen. */
    static int finish(Path folder, Gpu gpu, PrintWriter err) {
        Job job = new Job(folder);
        job.enqueue();
        return Interrupt.deferring(interrupted -> {
            WorkerProcess worker = WorkerProcess.start(job, false, gpu);
            watch(worker, interrupted, err);
            worker.failure().ifPresent(failure -> {
                throw new UserException(failure);
            });
            return exitCode(folder, job.status(), err);
        });
    }

    /** Says so if {@code auto} gave a training the card, or kept it from a card that was set up. */
    private static void announceDevice(Job job, PrintWriter err) {
        if (Work.in(job.folder()) instanceof Work.OfRun training) {
            Compute compute = training.run().manifest().compute();
            compute.fallback().ifPresent(why -> err.println("warning: This run is on the CPU: " + why + "."));
            if (compute.automatic() && compute.device() == Device.CUDA) {
                err.println("Training on " + compute.explained());
            }
        }
    }

    /** Waits while a worker that was asked to stop finishes its checkpoint. */
    static void awaitStopping(Job job) {
        while (job.requested().isPresent() && job.status().state() == State.RUNNING) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static void watch(WorkerProcess worker, BooleanSupplier interrupted, PrintWriter err) {
        Job job = worker.job();
        try (Bar bar = new Bar(Work.in(job.folder()).unit(), err)) {
            boolean going = true;
            boolean deviceKnown = false;
            while (going) {
                LockSupport.parkNanos(POLL_NANOS);
                if (interrupted.getAsBoolean() && job.requested().isEmpty()) {
                    job.pause();
                }
                going = worker.alive();
                Status status = job.status();
                boolean running = status.state() == State.RUNNING;
                going |= running;
                // A worker may still move its run to the CPU, until it reports progress or ends.
                if (!deviceKnown && (!going || (running && !status.detail().isEmpty()))) {
                    deviceKnown = true;
                    announceDevice(job, err);
                }
                // Shown late, so that a job that fails at once prints its one line and nothing else.
                if (bar.showing()
                        || (running
                                && (status.secondsLeft() >= 0 || status.detail().startsWith(Monitor.PREPARING)))) {
                    bar.show(status.done(), status.total(), running ? status.detail() : "");
                }
            }
        }
    }

    private static int exitCode(Path folder, Status status, PrintWriter err) {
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
