package transportbench.refine;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import transportbench.analysis.inspect.Inspector;
import transportbench.base.Checkpoint;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.io.FolderKind;
import transportbench.model.inference.Surrogate;
import transportbench.run.Run;
import transportbench.task.FreestreamLaw;
import transportbench.task.SimulatedTask;
import transportbench.task.Task;
import transportbench.task.builtin.InitialGuess;

/** Gives each case of a simulation an initial guess: a run's prediction, or the nearest case of a dataset. */
public final class WarmStart implements AutoCloseable {
    private final SimulatedTask task;
    private final Function<Conditions, FlowCase> guesses;
    private final Runnable release;

    private WarmStart(SimulatedTask task, Function<Conditions, FlowCase> guesses, Runnable release) {
        this.task = task;
        this.guesses = guesses;
        this.release = release;
    }

    /** Opens a run or a dataset, or throws unless it is of that task and the task's solver can use it. */
    public static WarmStart from(Path folder, SimulatedTask task) {
        if (!task.solver().takesInitialGuess()) {
            throw new UserException(
                    "The %s's solver cannot start from a given flow; leave out --start-from.".formatted(task.name()));
        }
        if (FolderKind.of(folder) == FolderKind.DATASET) {
            Dataset dataset = Dataset.open(folder);
            requireTask(folder, dataset.task(), task);
            dataset.requireComplete();
            return new WarmStart(task, conditions -> nearest(dataset, conditions), () -> {});
        }
        Run run = Run.open(folder);
        requireTask(folder, run.task(), task);
        Surrogate surrogate = run.load();
        return new WarmStart(
                task,
                conditions -> surrogate.predict(
                        conditions, run.task().domain(run.manifest().grid(), conditions)),
                surrogate::close);
    }

    private static void requireTask(Path folder, Task found, Task wanted) {
        if (!(found instanceof SimulatedTask) || !found.name().equals(wanted.name())) {
            throw new UserException("%s does not come from the %s's solver, so that cannot start from it."
                    .formatted(folder, wanted.name()));
        }
    }

    /** Returns the nearest case in the logarithms of the parameters, with its fields rescaled to the new freestream. */
    private static FlowCase nearest(Dataset dataset, Conditions conditions) {
        Task task = dataset.task();
        FlowCase flow = dataset.read(IntStream.range(0, dataset.size())
                .boxed()
                .min(Comparator.comparingDouble(index -> task.parameters().stream()
                        .mapToDouble(parameter -> Math.pow(
                                Math.log(dataset.cases().get(index).get(parameter.name())
                                        / conditions.get(parameter.name())),
                                2))
                        .sum()))
                .orElseThrow());
        Map<String, float[]> fields = new LinkedHashMap<>();
        for (Quantity field : task.fields().learned()) {
            FreestreamLaw law = task.fields().freestreamLaw(field).orElse(FreestreamLaw.CONSTANT);
            double ratio = law.at(conditions) / law.at(flow.conditions());
            fields.put(
                    field.name(),
                    Field.of(flow.domain(), cell -> ratio * flow.values(field.name())[cell])
                            .values());
        }
        return new FlowCase(conditions, flow.domain(), fields, null);
    }

    /** Stores a guess for each case of a planned dataset. */
    public void seed(Dataset planned) {
        IntStream.range(0, planned.size())
                .forEach(index ->
                        planned.checkpoint(index).save(of(planned.cases().get(index))));
    }

    /** Returns the checkpoint from which the solver starts a case. */
    public Checkpoint.Snapshot of(Conditions conditions) {
        FlowCase guess = guesses.apply(conditions);
        boolean physical = task.fields().learned().stream()
                .allMatch(field -> guess.field(field.name())
                        .fluidValues()
                        .allMatch(value -> Double.isFinite(value) && (value > 0 || !Inspector.mustBePositive(field))));
        if (!physical) {
            throw new UserException(
                    "The guess for %s has values that no gas can have; start from another run, or leave out --start-from."
                            .formatted(task.cases().describe(conditions)));
        }
        return InitialGuess.snapshot(task, guess);
    }

    @Override
    public void close() {
        release.run();
    }
}
