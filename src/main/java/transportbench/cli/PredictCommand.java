package transportbench.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.cli.options.CaseArguments;
import transportbench.cli.options.OutputFolderArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.dataset.CaseMasks;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.evaluation.loads.LoadCsv;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.importer.InputFile;
import transportbench.importer.MaskFile;
import transportbench.io.OutputPaths;
import transportbench.model.inference.ModelContract;
import transportbench.model.inference.Surrogate;
import transportbench.model.uncertainty.Estimate;
import transportbench.model.uncertainty.Estimator;
import transportbench.run.Run;
import transportbench.run.RunManifest;
import transportbench.task.ImportedSchema;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.task.scaling.TrainingCoverage;

@Command(
        name = "predict",
        description = "Write a run's predictions as a dataset. Without parameters, for the task's full case table.")
final class PredictCommand extends Subcommand {
    /** Delay before the progress bar appears, so that a quick prediction shows none. */
    private static final long PROGRESS_DELAY_NANOS = 1_000_000_000;

    @Parameters(paramLabel = "RUN", description = "A run's folder. Its dataset is needed only for the wall's loads.")
    private Path runFolder;

    @Mixin
    private OutputFolderArguments output;

    @Mixin
    private CaseArguments caseArguments;

    @Option(
            names = "--mask",
            paramLabel = "FILE",
            description =
                    "For imported data: an array (rows, columns) that is 1 in the fluid. It is needed where the body differs between cases.")
    private @Nullable Path mask;

    @Option(
            names = "--inputs",
            paramLabel = "FILE",
            description =
                    "For data with input fields: an array for each, as (rows, columns) or (cases, rows, columns).")
    private @Nullable Path inputs;

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        trust.applyTo(runFolder);
        Run run = Run.open(runFolder);
        RunManifest manifest = run.manifest();
        Optional<CaseMasks> masks = run.task().imported().map(ignored -> run.caseMasks());
        List<Conditions> cases = caseArguments.cases(Tasks.of(
                manifest.task(),
                manifest.schema(),
                manifest.grid(),
                masks.map(CaseMasks::cases).orElse(List.of())));
        Function<Conditions, Domain> domains = domains(run, masks);
        if (inputs != null) {
            return predictFromInputs(run, inputs, cases, domains);
        }
        if (!run.task().inputs().isEmpty()) {
            throw new UserException(
                    "%s needs the input fields %s; give them with --inputs FILE, or use 'export' for its dataset's cases."
                            .formatted(runFolder, String.join(" ", new ModelContract(run.task()).inputs())));
        }
        return predict(run, cases, index -> domains.apply(cases.get(index)));
    }

    /** Predicts the requested cases from a file of inputs. If the model has no parameters, the file sets the cases. */
    private int predictFromInputs(
            Run run, Path file, List<Conditions> requested, Function<Conditions, Domain> domains) {
        Task task = run.task();
        if (task.inputs().isEmpty()) {
            throw new UserException("%s has no input fields; leave out --inputs.".formatted(runFolder));
        }
        if (mask == null && run.caseMasks().solids().size() > 1) {
            throw new UserException(
                    "The body differs between the cases of %s; give the mask of these inputs with --mask FILE."
                            .formatted(runFolder));
        }
        try (InputFile given = InputFile.open(file, task, run.manifest().grid())) {
            List<Conditions> cases = task.modelParameters().isEmpty()
                    ? IntStream.range(0, given.cases())
                            .mapToObj(index -> new Conditions(Map.of(ImportedSchema.CASE, (double) index)))
                            .toList()
                    : requested;
            if (given.cases() != 1 && given.cases() != cases.size()) {
                throw new UserException(
                        "%s has the inputs of %d cases, and the parameters give %d; give one for each, or one for all."
                                .formatted(file, given.cases(), cases.size()));
            }
            return predict(run, cases, index -> given.applyTo(domains.apply(cases.get(index)), index));
        }
    }

    private int predict(Run run, List<Conditions> cases, IntFunction<Domain> domains) {
        OutputPaths.requireVacant(output.folder);
        InterruptHandler.runInterruptibly(interrupted -> {
            write(run, cases, domains, interrupted);
            return 0;
        });
        warnOfExtrapolation(run, cases);
        out().printf(
                        "%s: %s predicted by %s%n",
                        output.folder,
                        Numbers.countWithNoun(cases.size(), "case"),
                        run.manifest().model());
        return 0;
    }

    private Function<Conditions, Domain> domains(Run run, Optional<CaseMasks> masks) {
        Task task = run.task();
        Grid grid = run.manifest().grid();
        if (CaseMasks.bodyFollowsParameters(task)) {
            if (mask != null) {
                throw new UserException(
                        "The body of %s follows from its parameters; leave out --mask.".formatted(runFolder));
            }
            return conditions -> task.domain(grid, conditions);
        }
        if (mask != null) {
            Domain given = MaskFile.read(mask, grid, masks.orElseThrow());
            return ignored -> given;
        }
        return conditions -> masks.orElseThrow()
                .domain(task, grid, conditions)
                .orElseThrow(() -> new UserException(
                        "The body differs between the cases of %s, and none shows it at %s; give its mask with --mask FILE."
                                .formatted(runFolder, task.cases().describe(conditions))));
    }

    private void warnOfExtrapolation(Run run, List<Conditions> cases) {
        TrainingCoverage coverage = run.manifest().coverage(() -> datasetCases(run));
        List<List<String>> reasons = cases.stream()
                .map(coverage::extrapolations)
                .filter(caseReasons -> !caseReasons.isEmpty())
                .toList();
        if (!reasons.isEmpty()) {
            err().printf(
                            "warning: the model extrapolates on %s. %s%n",
                            Numbers.countWithNoun(reasons.size(), "case"), String.join(" ", reasons.get(0)));
        }
    }

    /** Returns the cases of the run's dataset, or none if it cannot be opened, since predicting does not need it. */
    private static List<Conditions> datasetCases(Run run) {
        try {
            return run.dataset().cases();
        } catch (UserException e) {
            return List.of();
        }
    }

    /** Returns the wall function, which needs the run's dataset. Without that, only the fields are predicted. */
    private Optional<WallFunction> wallFunction(Run run) {
        try {
            return run.task().imported().isPresent() ? Optional.empty() : run.wallFunction(run.dataset());
        } catch (UserException e) {
            err().println("warning: the wall's loads are left out. " + e.getMessage());
            return Optional.empty();
        }
    }

    private void write(Run run, List<Conditions> cases, IntFunction<Domain> domains, BooleanSupplier interrupted) {
        Task task = run.task();
        Grid grid = run.manifest().grid();
        try (Surrogate surrogate = run.load();
                ProgressBarPrinter bar = new ProgressBarPrinter("case", err())) {
            Estimator estimator = new Estimator(task, surrogate, wallFunction(run), run.calibration());
            LoadCsv loads = new LoadCsv();
            long start = System.nanoTime();
            Dataset.create(
                    output.folder,
                    task,
                    grid,
                    new DatasetProvenance.Predicted(run.manifest().model(), run.name()),
                    cases,
                    dataset -> {
                        for (int index = 0; index < cases.size(); index++) {
                            if (interrupted.getAsBoolean()) {
                                throw new UserException(
                                        "The prediction was interrupted, and nothing was written; run it again.");
                            }
                            Estimate estimate =
                                    estimator.complete(surrogate.predict(cases.get(index), domains.apply(index)));
                            dataset.write(index, estimate.flow());
                            loads.add(estimate);
                            if (System.nanoTime() - start > PROGRESS_DELAY_NANOS) {
                                bar.show(index + 1, cases.size(), "");
                            }
                        }
                        loads.writeInto(dataset.folder());
                    });
        }
    }
}
