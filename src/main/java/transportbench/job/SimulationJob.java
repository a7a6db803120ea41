package transportbench.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import transportbench.base.Lists;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.SamplePoint;
import transportbench.run.config.DeviceConfig;
import transportbench.task.CaseTables;
import transportbench.task.SimulatedTask;
import transportbench.task.Solver;
import transportbench.task.SolverOptions;
import transportbench.tensor.device.Hardware;

/**
 * The job that simulates a dataset's missing cases.
 *
 * <p>The cases are divided into chains that depend only on the case table, and one solver solves each chain from its
 * start. So the data are the same, bit for bit, at any thread count and after any interruption.
 */
public record SimulationJob(Dataset dataset) implements JobWork.OfDataset {
    /** The fraction of the machine's memory that solvers may use. A worker's heap is half, which leaves a margin. */
    private static final double MEMORY_FRACTION = 1 / 3.0;
    /** A larger flow would overflow a Java array. */
    private static final double MAX_SOLVER_BYTES = 32e9;
    /** Creates the dataset's folder, ready for a worker. */
    public static Dataset plan(
            Path folder, SimulatedTask task, List<Conditions> cases, SolverOptions options, int threads) {
        return plan(folder, task, cases, options, threads, empty -> {});
    }

    /** Creates the dataset's folder, which {@code filler} may give checkpoints to start from. */
    public static Dataset plan(
            Path folder,
            SimulatedTask task,
            List<Conditions> cases,
            SolverOptions options,
            int threads,
            Consumer<Dataset> filler) {
        Numbers.requireWithin("threads", threads, 1, DeviceConfig.MAX_THREADS);
        check(task, cases, options);
        SimulatedTask chosen = task.with(options);
        return Dataset.create(
                folder, chosen, chosen.grid(), DatasetProvenance.Simulated.by(chosen, options, threads), cases, filler);
    }

    /** Throws if the solver cannot run these cases on this machine, and returns how many threads fit in memory. */
    public static int check(SimulatedTask task, List<Conditions> cases, SolverOptions options) {
        if (!task.solver().supportsFirstOrder() && options.order() != SolverOptions.DEFAULT.order()) {
            throw new UserException(
                    "The %s's solver has no order of accuracy to choose; leave that out.".formatted(task.name()));
        }
        if (!task.solver().hasConeOptions() && options.cone() != null) {
            throw new UserException("The %s has no choice of gas or of rows; leave those out.".formatted(task.name()));
        }
        if (!options.sampledAt().isEmpty()) {
            checkSamplePoints(task, cases, options.sampledAt());
        }
        double bytes = Math.min(MAX_SOLVER_BYTES, MEMORY_FRACTION * (double) Hardware.memoryBytes());
        return cases.stream()
                .mapToInt(conditions -> task.solver().maxThreads(bytes, conditions, options))
                .min()
                .orElseThrow();
    }

    private static void checkSamplePoints(SimulatedTask task, List<Conditions> cases, List<SamplePoint> points) {
        if (!task.statistical()) {
            throw new UserException("The %s's solver has no molecules to sample: %s; leave the points out."
                    .formatted(
                            task.name(),
                            task.physics().kinetics().isPresent()
                                    ? "its distribution can be shown in every cell without that"
                                    : "it is a continuum solution"));
        }
        // The domain differs between cases only if their parameters describe the body's shape.
        for (Conditions conditions : task.cases().describesShape() ? cases : cases.subList(0, 1)) {
            Domain domain = task.domain(task.grid(), conditions);
            points.forEach(point -> point.requireGas(domain));
        }
    }

    @Override
    public boolean run(ProgressMonitor monitor) {
        if (!(dataset.origin() instanceof DatasetProvenance.Simulated provenance
                && dataset.task() instanceof SimulatedTask task)) {
            throw new UserException("%s was %s, so the solver cannot finish it; make it again."
                    .formatted(dataset.folder(), dataset.origin().describe(dataset.task())));
        }
        if (!Objects.equals(dataset.grid().mesh(), task.grid().mesh())) {
            throw new UserException(dataset.folder()
                    + " was planned on another grid than the solver now samples; simulate it again in a new folder.");
        }
        if (dataset.fromAnotherSolver() && dataset.finishedCases().isEmpty()) {
            dataset.replaceOrigin(DatasetProvenance.Simulated.by(task, provenance.options(), provenance.threads()));
        } else if (!complete()) {
            dataset.requirePresentSolver();
        }
        CaseProgress progress = new CaseProgress(dataset, monitor);
        Map<Integer, String> diverged = new ConcurrentSkipListMap<>();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        BooleanSupplier stop = () -> failure.get() != null || monitor.stopRequested();
        ForkJoinPool threads = pool(Math.min(provenance.threads(), check(task, dataset.cases(), provenance.options())));
        try {
            CompletableFuture.allOf(Lists.partition(
                                    CaseTables.ascendingIndices(dataset.cases()),
                                    task.solver().warmStartChainLength())
                            .stream()
                            .map(chain -> CompletableFuture.runAsync(
                                            () -> solveChain(
                                                    chain,
                                                    task.solver().create(provenance.options()),
                                                    stop,
                                                    progress,
                                                    diverged),
                                            threads)
                                    .whenComplete((none, thrown) -> failure.compareAndSet(null, thrown)))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
        if (!diverged.isEmpty() && !monitor.stopRequested()) {
            throw new UserException("%s. The other cases are done; simulate at another quality, or without %s."
                    .formatted(String.join("; ", diverged.values()), diverged.size() == 1 ? "that one" : "those"));
        }
        return complete();
    }

    /**
     * Creates a work-stealing pool, so that idle threads help a parallel solver with the last cases. The pool adds no
     * thread while another is blocked.
     */
    private static ForkJoinPool pool(int threads) {
        return new ForkJoinPool(
                threads,
                ForkJoinPool.defaultForkJoinWorkerThreadFactory,
                null,
                false,
                0,
                threads,
                1,
                full -> true,
                1,
                TimeUnit.MINUTES);
    }

    private void solveChain(
            List<Integer> chain,
            Solver solver,
            BooleanSupplier stop,
            CaseProgress progress,
            Map<Integer, String> diverged) {

        for (int index : chain) {
            if (stop.getAsBoolean() || chain.stream().allMatch(dataset::hasCase)) {
                return;
            }
            Conditions conditions = dataset.cases().get(index);
            try {
                solver.solve(
                                conditions,
                                stop,
                                fraction -> progress.advance(conditions, fraction),
                                dataset.checkpoint(index))
                        .filter(flow -> !dataset.hasCase(index))
                        .ifPresent(flow -> {
                            dataset.write(index, flow);
                            progress.finish(conditions);
                        });
            } catch (ArithmeticException e) {
                dataset.checkpoint(index).delete();
                diverged.put(
                        index,
                        "Case %d (%s) diverged: %s"
                                .formatted(index, dataset.task().cases().describe(conditions), e.getMessage()));
            }
        }
    }
}
