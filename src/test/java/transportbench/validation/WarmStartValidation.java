package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.analysis.Scores;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.Loads;
import transportbench.base.Checkpoint;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.io.SolverCheckpointFile;
import transportbench.refine.WarmStart;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.Split;
import transportbench.task.scaling.PaperNormaliser;

/** Compares a cold start of the solvers with starts from the shipped {@code warp} run and from the nearest solved case. */
class WarmStartValidation {
    @TempDir
    Path temp;

    private record Solved(FlowCase flow, double seconds, int work) {}

    /** The conditions are the dataset's last steady test cases, which neither the run nor the dataset of nearest cases holds. */
    @ParameterizedTest
    @CsvSource({"cavity, 1e-6", "double-cone-sharp, 0.02"})
    void aWarmStartEndsAtTheColdStartsSolution(String name, double tolerance) {
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve(name));
        SimulatedTask task = SimulatedTask.require(dataset.task());
        Split split = dataset.standardSplit();
        Path training = Dataset.create(
                        temp.resolve("training"),
                        task,
                        dataset.grid(),
                        dataset.origin(),
                        split.train().stream().map(dataset.cases()::get).toList(),
                        copy -> split.train()
                                .forEach(index -> copy.write(split.train().indexOf(index), dataset.read(index))))
                .folder();
        SolverOptions options = ((DatasetProvenance.Simulated) dataset.origin()).options();
        List<Double> differences = new ArrayList<>();
        for (int index : split.test().stream()
                .sorted(Comparator.reverseOrder())
                .filter(test -> dataset.read(test).unsteadiness() == null)
                .limit(3)
                .toList()) {
            Conditions conditions = dataset.cases().get(index);
            Solved cold = solve(task, options, conditions, Checkpoint.NONE);
            System.out.printf(
                    "%s, %s: cold start, %d units of work in %.1f s%n",
                    name, task.cases().describe(conditions), cold.work(), cold.seconds());
            for (Path source : List.of(Fixtures.SAMPLES.resolve("runs/" + name + "-warp"), training)) {
                SolverCheckpointFile checkpoint = new SolverCheckpointFile(temp.resolve("start"));
                try (WarmStart start = WarmStart.from(source, task)) {
                    checkpoint.save(start.of(conditions));
                }
                Solved warm = solve(task, options, conditions, checkpoint);
                double difference = Scores.of(
                                PaperNormaliser.fit(task, Stream.of(cold.flow())),
                                Stream.of(cold.flow()),
                                same -> warm.flow())
                        .physical()
                        .relativeL2();
                System.out.printf(
                        "  from %s: %d units of work in %.1f s, difference %.2e, separation %s against %s, %s%n",
                        source.getFileName(),
                        warm.work(),
                        warm.seconds(),
                        difference,
                        Loads.of(task, warm.flow()).get(Load.SEPARATION),
                        Loads.of(task, cold.flow()).get(Load.SEPARATION),
                        warm.flow().unsteadiness());
                differences.add(difference);
            }
        }
        assertThat(differences).isNotEmpty().allMatch(difference -> difference < tolerance);
    }

    /** A solver asks whether to stop once for each unit of work: a full sweep of the cavity, or four steps of the cone. */
    private static Solved solve(
            SimulatedTask task, SolverOptions options, Conditions conditions, Checkpoint checkpoint) {
        AtomicInteger work = new AtomicInteger();
        long start = System.nanoTime();
        FlowCase flow = task.solver()
                .create(options)
                .solve(conditions, () -> work.incrementAndGet() < 0, fraction -> {}, checkpoint)
                .orElseThrow();
        return new Solved(flow, (System.nanoTime() - start) / 1e9, work.get());
    }
}
