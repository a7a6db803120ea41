package transportbench.job;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import transportbench.base.Threads;
import transportbench.base.UserException;
import transportbench.job.gpu.Gpu;
import transportbench.tensor.Device;
import transportbench.tensor.Libtorch;

/** A child JVM running {@link Worker}. It goes on if this process ends. */
public final class WorkerProcess {
    private static final Path NICE = Path.of("/usr/bin/nice");
    private static final int KILLED = 137;
    private static final String FOUR_GIB = Long.toString(4L << 30);

    /**
     * Keeps freed tensors' memory for the next step, where glibc would hand it back to the system and fault it in
     * again.
     */
    public static final Map<String, String> ENVIRONMENT = Map.of(
            "MALLOC_ARENA_MAX", "1",
            "MALLOC_MMAP_THRESHOLD_", FOUR_GIB,
            "MALLOC_TRIM_THRESHOLD_", FOUR_GIB,
            // Idle threads spin for a moment, then sleep. Sleeping at once doubles the time of a small step, and
            // spinning on is several times slower as soon as anything else wants a core.
            "OMP_WAIT_POLICY", "PASSIVE",
            "GOMP_SPINCOUNT", "10000");

    private final Job job;
    private final Process process;
    private final CompletableFuture<String> lastWords;

    private WorkerProcess(Job job, Process process) {
        this.job = job;
        this.process = process;
        this.lastWords = CompletableFuture.supplyAsync(() -> readErrors(process), Threads.daemon("worker-errors"));
    }

    /** The worker's own account of its failure, or else the last thing that its JVM or libtorch said. */
    private static String readErrors(Process process) {
        try (BufferedReader errors = process.errorReader(StandardCharsets.UTF_8)) {
            return errors.lines()
                    .reduce("", (kept, line) -> kept.startsWith(Worker.FAILURE) || line.isBlank() ? kept : line);
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }

    /** Starts a worker; a {@code yielding} one gives way to other programs, such as the window. */
    public static WorkerProcess start(Job job, boolean yielding, Gpu gpu) {
        return start(
                job,
                yielding,
                builder(
                        Worker.class,
                        job.folder(),
                        libtorch(job, gpu),
                        job.folder().toString()));
    }

    /** For a main class that ends in {@link Worker}'s, on that folder. */
    public static ProcessBuilder builder(Class<?> main, Path folder, Optional<Libtorch> cuda, String... arguments) {
        ProcessBuilder builder =
                Jvm.running(main, Jvm.workerOptions(folder), arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        ENVIRONMENT.forEach(builder.environment()::putIfAbsent);
        cuda.ifPresent(libtorch -> libtorch.select(builder.environment()));
        return builder;
    }

    public static WorkerProcess start(Job job, boolean yielding, ProcessBuilder builder) {
        if (yielding && Files.isExecutable(NICE)) {
            builder.command().add(0, NICE.toString());
        }
        return new WorkerProcess(job, Jvm.start(builder));
    }

    /** For a training on CUDA. Where that cannot be had, the worker fails and says so, like any other. */
    private static Optional<Libtorch> libtorch(Job job, Gpu gpu) {
        try {
            return Work.in(job.folder()).device() == Device.CUDA ? gpu.place().map(Libtorch::at) : Optional.empty();
        } catch (UserException e) {
            return Optional.empty();
        }
    }

    public Job job() {
        return job;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public boolean alive() {
        return process.isAlive();
    }

    /** Waits for the worker to end, and says why it failed if it did. */
    public Optional<String> failure() {
        int exit = process.onExit().join().exitValue();
        String words = lastWords.join();
        if (words.startsWith(Worker.FAILURE)) {
            return Optional.of(words.substring(Worker.FAILURE.length()));
        }
        if (exit == 0
                || (Files.exists(job.folder())
                        && EnumSet.of(State.DONE, State.PAUSED, State.CANCELLED)
                                .contains(job.status().state()))) {
            return Optional.empty();
        }
        return Optional.of(
                exit == KILLED
                        ? "The worker of %s was killed, perhaps because memory ran out; resume it. A training needs less with fewer cases at once: the command is 'resume --chunk N'."
                                .formatted(job.folder())
                        : "The worker of %s crashed (exit code %d%s); resume it to go on from its last checkpoint."
                                .formatted(job.folder(), exit, words.isEmpty() ? "" : ": " + words));
    }
}
