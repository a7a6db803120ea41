package transportbench.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.base.Installation;
import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.benchmark.report.Report;
import transportbench.io.Disk;
import transportbench.job.FolderLock;
import transportbench.job.Job;
import transportbench.job.Jvm;
import transportbench.job.State;
import transportbench.job.WorkerProcess;
import transportbench.job.gpu.Gpu;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;

/** Sees a study through on this machine, with a job on each core or card, and writes its report. */
public final class Conductor {
    private static final long POLL_NANOS = 300_000_000;
    private static final long BYTES_A_JOB = 3L << 30;
    private static final String PAUSE = "pause.request";

    private final Study study;
    private final Gpu gpu;
    private final boolean yielding;
    private final List<Item> waiting;
    private final Deque<String> freeSeats;
    private final Map<Item, Seated> running = new HashMap<>();
    private final Map<Item, String> failures = new LinkedHashMap<>();

    /** A simulation takes all the seats. A seat is a card's name, or else empty. */
    private record Seated(WorkerProcess worker, List<String> seats) {}

    /**
     * How a study ended.
     *
     * @param failures for each job that is not done, why
     */
    public record Ending(boolean stopped, Map<Item, String> failures) {}

    /** A {@code yielding} one's workers give way to the window. */
    public Conductor(Study study, Gpu gpu, List<String> seats, boolean yielding) {
        this.study = study;
        this.gpu = gpu;
        this.yielding = yielding;
        waiting = new ArrayList<>(study.missing());
        freeSeats = new ArrayDeque<>(seats);
    }

    /** Takes the study's folder and the workspace's. */
    public static void main(String[] arguments) {
        Installation.prepareToDraw();
        Study study = Study.open(Path.of(arguments[0]));
        new Conductor(study, new Gpu(Path.of(arguments[1])), seats(study.scheme()), true).run(Monitor.NONE);
        System.exit(0);
    }

    /** In a process that outlives this one. */
    public static void startApart(Study study, Gpu gpu) {
        Jvm.start(Jvm.running(
                        Conductor.class,
                        List.of(),
                        study.path().toString(),
                        gpu.root().toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        study.path().resolve("log.txt").toFile())));
    }

    /** Whether one is at work on a study. */
    public static boolean busy(Study study) {
        return FolderLock.held(study.path());
    }

    /** Asks it to stop, in whichever process it is. */
    public static void pause(Study study) {
        Disk.write(study.path().resolve(PAUSE), "");
    }

    /** The cards; or as many trainings as the cores and the memory hold. */
    public static List<String> seats(Scheme scheme) {
        List<String> cards = scheme.device() == Device.CUDA ? Hardware.cards() : List.of();
        return cards.isEmpty()
                ? Collections.nCopies(
                        (int) Math.max(
                                1, Math.min(Hardware.cores() / scheme.threads(), Hardware.memoryBytes() / BYTES_A_JOB)),
                        "")
                : cards;
    }

    public Ending run(Monitor monitor) {
        try (FolderLock lock = FolderLock.acquire(study.path())
                .orElseThrow(() ->
                        new UserException(study.path() + " is being worked on by another process; let that finish."))) {
            Disk.delete(study.path().resolve(PAUSE));
            if (!waiting.isEmpty()) {
                Disk.delete(study.folder().report());
            }
            boolean stopped = !work(monitor);
            if (!stopped && Files.notExists(study.folder().report())) {
                int total = study.scheme().items().size();
                monitor.report(total - failures.size(), total, "writing the report");
                Report.write(study, failures);
            }
            return new Ending(stopped, failures);
        } catch (IOException e) {
            throw Disk.cannotWrite(study.path(), e);
        }
    }

    /** Returns whether it was let finish. */
    private boolean work(Monitor monitor) {
        int total = study.scheme().items().size();
        boolean stopping = false;
        while (!running.isEmpty() || (!waiting.isEmpty() && !stopping)) {
            stopping |= monitor.stopRequested() || Files.exists(study.path().resolve(PAUSE));
            List.copyOf(running.keySet()).forEach(this::collect);
            if (stopping) {
                running.keySet().stream()
                        .filter(item -> study.is(item, State.RUNNING))
                        .forEach(item -> new Job(study.place(item)).pause());
            } else {
                startNext();
            }
            monitor.report(
                    total - waiting.size() - running.size() - failures.size(),
                    total,
                    running.keySet().stream().map(Item::name).sorted().collect(Collectors.joining(" ")));
            LockSupport.parkNanos(POLL_NANOS);
        }
        return !stopping;
    }

    /** A worker from before a kill may still hold the job, and then ours has left at once. */
    private void collect(Item item) {
        Seated seated = Objects.requireNonNull(running.get(item));
        if (!seated.worker().alive() && !study.is(item, State.RUNNING)) {
            running.remove(item);
            freeSeats.addAll(seated.seats());
            if (!study.is(item, State.DONE)) {
                failures.put(item, seated.worker().failure().orElse("It was stopped before its end."));
            }
        }
    }

    private void startNext() {
        while (!waiting.isEmpty() && !freeSeats.isEmpty()) {
            Item item = waiting.get(0);
            boolean training = item instanceof Item.Trained;
            if (!training && !running.isEmpty()) {
                return;
            }
            waiting.remove(0);
            if (study.prerequisite(item).filter(failures::containsKey).isPresent()) {
                failures.put(item, "Its data is missing, since that simulation failed.");
                continue;
            }
            List<String> seats = Stream.generate(freeSeats::remove)
                    .limit(training ? 1 : freeSeats.size())
                    .toList();
            ProcessBuilder builder = ItemWorker.builder(study, training, gpu);
            builder.command().add(item.name());
            if (training && !seats.get(0).isEmpty()) {
                builder.environment().put(Hardware.VISIBLE_CARDS, seats.get(0));
            }
            running.put(item, new Seated(WorkerProcess.start(new Job(study.place(item)), yielding, builder), seats));
        }
    }
}
