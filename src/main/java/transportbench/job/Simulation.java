package transportbench.job;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import transportbench.base.Lists;
import transportbench.base.Monitor;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.io.Dataset;
import transportbench.io.Origin;
import transportbench.task.CaseTables;
import transportbench.task.Solver;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.train.Compute;

/**
 * Simulating a dataset's missing cases.
 *
 * <p>The cases are cut into chains that depend on the case table alone, and each chain is solved from its start by one
 * solver. So the data are the same, bit for bit, at any thread count and after any interruption.
 */
public record Simulation(Dataset dataset) implements Work {
    /** Creates the dataset's folder, ready for a worker. */
    public static Dataset plan(Path folder, Task task, List<Conditions> cases, SolverOptions options, int threads) {
        Numbers.requireWithin("threads", threads, 1, Compute.MOST_THREADS);
        return Dataset.create(folder, task, task.grid(), new Origin.Simulated(options, threads), cases, empty -> {});
    }

    @Override
    public String unit() {
        return "case";
    }

    @Override
    public int done() {
        return dataset.present().size();
    }

    @Override
    public int total() {
        return dataset.size();
    }

    @Override
    public boolean complete() {
        return done() == total();
    }

    @Override
    public boolean carryOut(Monitor monitor) {
        if (!(dataset.origin() instanceof Origin.Simulated origin)) {
            throw new UserException("%s was %s, so the solver cannot finish it; make it again."
                    .formatted(dataset.folder(), dataset.origin().describe()));
        }
        AtomicInteger done = new AtomicInteger(done());
        monitor.report(done.get(), total(), "");
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        BooleanSupplier stop = () -> failure.get() != null || monitor.stopRequested();
        Consumer<Conditions> written = conditions ->
                monitor.report(done.incrementAndGet(), total(), dataset.task().describe(conditions));
        ExecutorService threads = Executors.newFixedThreadPool(origin.threads());
        try {
            CompletableFuture.allOf(
                            Lists.parts(
                                            CaseTables.ascending(dataset.cases()),
                                            dataset.task().chainLength())
                                    .stream()
                                    .map(chain -> CompletableFuture.runAsync(
                                                    () -> solve(chain, origin.options(), stop, written), threads)
                                            .whenComplete((none, thrown) -> failure.compareAndSet(null, thrown)))
                                    .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
        return complete();
    }

    private void solve(List<Integer> chain, SolverOptions options, BooleanSupplier stop, Consumer<Conditions> written) {
        Solver solver = dataset.task().solver(options);
        for (int index : chain) {
            if (chain.stream().allMatch(dataset::has)) {
                return;
            }
            solver.solve(dataset.cases().get(index), stop)
                    .filter(flow -> !dataset.has(index))
                    .ifPresent(flow -> {
                        dataset.write(index, flow);
                        written.accept(flow.conditions());
                    });
        }
    }
}
