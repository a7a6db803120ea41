package transportbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.cli.options.CaseArguments;
import transportbench.cli.options.OutputFolderArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.dataset.Dataset;
import transportbench.field.SamplePoint;
import transportbench.job.SimulationJob;
import transportbench.refine.WarmStart;
import transportbench.task.ConeOptions;
import transportbench.task.Quality;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.tensor.device.Hardware;

@Command(
        name = "simulate",
        description = "Make a dataset with a task's solver. Without parameters, the task's full case table.")
final class SimulateCommand extends Subcommand {
    @Parameters(
            paramLabel = "TASK",
            completionCandidates = TaskNames.class,
            description = "One of: ${COMPLETION-CANDIDATES}.")
    private String taskName;

    @Mixin
    private OutputFolderArguments output;

    @Mixin
    private CaseArguments cases;

    @Option(
            names = "--quality",
            paramLabel = "draft|standard|fine",
            description = "The solver's resolution. Default: standard.")
    private String quality = EnumNames.of(SolverOptions.DEFAULT.quality());

    @Option(
            names = "--order",
            paramLabel = "1|2",
            description = "The cavity's order of accuracy in space; 1 is the paper's scheme. Default: 2.")
    private int order = SolverOptions.DEFAULT.order();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "For the airfoil's and the cylinder's random numbers. Default: 0.")
    private long seed = SolverOptions.DEFAULT.seed();

    @Option(
            names = "--sample",
            paramLabel = "X,Y",
            description =
                    "A point where the airfoil's or the cylinder's molecules are counted by their velocities. Repeat it for more.")
    private List<String> samplePoints = new ArrayList<>();

    @Option(
            names = "--gas",
            paramLabel = "two-temperature|state-to-state",
            description = "The double cone's gas; the second resolves 55 vibrational levels. Default: two-temperature.")
    private String gas = EnumNames.of(ConeOptions.DEFAULT.gas());

    @Option(names = "--no-vv", description = "Leave the V-V exchange out of the state-to-state gas, as the paper does.")
    private boolean noExchange;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "The rows on which the double cone is stored, 9 to 257. Default: 17, the paper's.")
    private int rows = ConeOptions.DEFAULT_ROWS;

    @Option(
            names = "--start-from",
            paramLabel = "PATH",
            description = "Start the cone or the cavity from a run's prediction, or from a dataset's nearest case.")
    private @Nullable Path start;

    @Mixin
    private TrustArguments trust;

    @Option(names = "--threads", paramLabel = "N", description = "Default: every core.")
    private int threads = Hardware.cores();

    @Override
    public Integer call() {
        Path folder = output.folder;
        SimulatedTask task = Tasks.named(taskName);
        Optional.ofNullable(start).ifPresent(trust::applyTo);
        Dataset dataset = SimulationJob.plan(
                folder,
                task,
                cases.cases(task),
                new SolverOptions(EnumNames.parse(Quality.class, quality), order, seed)
                        .withSamplePoints(
                                samplePoints.stream().map(SamplePoint::parse).toList())
                        .with(new ConeOptions(EnumNames.parse(ConeOptions.Gas.class, gas), !noExchange, rows)),
                threads,
                planned -> Optional.ofNullable(start).ifPresent(source -> {
                    try (WarmStart guesses = WarmStart.from(source, task)) {
                        guesses.seed(planned);
                    }
                }));
        int exit = JobWatcher.runToEnd(folder, workspace().gpu(), err());
        if (exit == 0) {
            out().printf("%s: %s of %s%n", folder, Numbers.countWithNoun(dataset.size(), "case"), task.name());
        }
        return exit;
    }

    /** Lists the tasks' names for the help text. */
    static final class TaskNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Tasks.ALL.stream().map(Task::name).iterator();
        }
    }
}
