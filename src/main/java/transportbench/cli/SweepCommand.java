package transportbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.analysis.ErrorFormat;
import transportbench.base.EnumNames;
import transportbench.cli.options.BatchArguments;
import transportbench.cli.options.TrainingArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.job.batch.LocalRunner;
import transportbench.job.batch.SlurmRequest;
import transportbench.job.batch.SlurmRunner;
import transportbench.job.gpu.GpuSetup;
import transportbench.run.config.TrainingOption;
import transportbench.sweep.Sweep;
import transportbench.sweep.SweepAxis;
import transportbench.sweep.SweepBatch;
import transportbench.sweep.SweepEstimate;
import transportbench.sweep.SweepPlanner;
import transportbench.sweep.SweepProgress;
import transportbench.sweep.SweepRequest;
import transportbench.sweep.SweepResults;
import transportbench.sweep.TrialStatus;
import transportbench.workspace.SweepFolder;

@Command(
        name = "sweep",
        modelTransformer = SweepCommand.WithSettings.class,
        description = {
            "Try settings of a training, choose one on a slice of the training cases, and train it on all of them. Run it again to do what is missing.",
            "Every option of train applies to all trials. --validation is the slice's share, 0.2 by default, and --threads is 1 by default."
        })
final class SweepCommand extends Subcommand {
    @Parameters(paramLabel = "DATASET", arity = "0..1", description = "A dataset's folder. Only a new sweep needs it.")
    private @Nullable Path dataset;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "A new or empty folder, or a sweep's own to go on with it.")
    private Path folder;

    @Option(
            names = "--model",
            paramLabel = "NAME|FILE",
            description =
                    "One of our networks, or a TorchScript file with your own module. Required unless you vary it.")
    private @Nullable String model;

    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUES",
            description =
                    "The model or an option of train, with a list (budget=50k,150k), a range (clip=0.5..2, lr=1e-4..1e-2:log) or evenly spaced values from one (lr=1e-4..1e-2:log:5). Give it once for each setting.")
    private List<String> vary = new ArrayList<>();

    @Option(names = "--random", paramLabel = "N", description = "Draw that many settings. Default: the whole grid.")
    private @Nullable String random;

    @Option(names = "--random-seed", paramLabel = "N", description = "Fixes the draws. Default: 0.")
    private @Nullable String randomSeed;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "Train each setting with that many seeds, and choose by the mean. Default: 1.")
    private @Nullable String seeds;

    @Option(names = "--json", description = "Print the results, or the plan of a dry run, as JSON.")
    private boolean json;

    @Mixin
    private BatchArguments batchArguments = new BatchArguments();

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        Optional<SlurmRequest> slurm = batchArguments.slurmRequest();
        if (batchArguments.statusOrCancel()) {
            SweepBatch batch = new SweepBatch(Sweep.open(folder));
            batchArguments.cancelIfAsked(batch);
            printResults(batch.sweep());
            batchArguments.slurmQueue(batch).forEach(notes()::println);
            return 0;
        }
        GpuSetup gpu = workspace().gpu();
        SweepRequest request = request();
        Sweep sweep = new SweepPlanner(
                        trust.given(), () -> batchArguments.automaticDevice(gpu, deviceResolver()), this::warn)
                .plan(folder, Optional.ofNullable(dataset), request);
        if (!batchArguments.dryRun() && SweepProgress.of(sweep).finished()) {
            printResults(sweep);
            return 0;
        }
        if (SweepFolder.isSweep(folder)) {
            sweep.unchangedDataset();
        }
        SweepBatch batch = new SweepBatch(sweep);
        batchArguments.requireRunnable(batch, gpu, request.device());
        printPlan(sweep);
        if (batchArguments.dryRun()) {
            return 0;
        }
        if (slurm.isPresent()) {
            notes().printf(
                            "Submitted as jobs %s; the last writes %s. Follow them with --status.%n",
                            String.join(", ", new SlurmRunner(batch).submit(slurm.get(), gpu)), batch.results());
            if (json) {
                printResults(sweep);
            }
            return 0;
        }
        sweep.create();
        return InterruptHandler.runInterruptibly(interrupted -> runLocally(batch, gpu, interrupted));
    }

    /** Goes on with a sweep on this machine, for the command {@code resume}, whose options must agree with the sweep's. */
    static int resume(CommandSpec resume, Path folder, TrustArguments trust) {
        SweepCommand command = new SweepCommand();
        command.spec = resume;
        command.folder = folder;
        command.trust = trust;
        return command.call();
    }

    private SweepRequest request() {
        Map<String, String> typed = new HashMap<>();
        TrainingArguments.read(spec).given().forEach((option, text) -> typed.put(option.key(), text));
        Optional.ofNullable(model).ifPresent(text -> typed.put(SweepAxis.MODEL, text));
        Optional.ofNullable(random).ifPresent(text -> typed.put(SweepRequest.RANDOM, text));
        Optional.ofNullable(randomSeed).ifPresent(text -> typed.put(SweepRequest.RANDOM_SEED, text));
        Optional.ofNullable(seeds).ifPresent(text -> typed.put(SweepRequest.SEEDS, text));
        typed.put(
                TrainingOption.DEVICE.key(),
                EnumNames.of(
                        batchArguments.device(SweepRequest.parse(typed, vary).device())));
        return SweepRequest.parse(typed, vary);
    }

    /** Returns the stream for text, which must stay out of any JSON. */
    private PrintWriter notes() {
        return json ? err() : out();
    }

    private void warn(String warning) {
        err().println("warning: " + warning);
    }

    private void printPlan(Sweep sweep) {
        SweepEstimate estimate = SweepEstimate.of(sweep);
        estimate.requireDiskSpace(folder);
        if (batchArguments.dryRun()) {
            out().println(json ? Json.text(estimate) : TextTable.of(estimate.table(sweep.spec())));
        }
        notes().println(estimate.summary(sweep.spec()));
        notes().flush();
    }

    private int runLocally(SweepBatch batch, GpuSetup gpu, BooleanSupplier interrupted) {
        LocalRunner.Outcome outcome;
        try (ProgressBarPrinter bar = new ProgressBarPrinter("job", err())) {
            outcome = new LocalRunner(batch, gpu, false).run(bar.monitor(interrupted));
        }
        if (outcome.stopped()) {
            err().println(folder + " was paused; run the same command to go on.");
            return Cli.STOPPED;
        }
        printResults(batch.sweep());
        List<String> errors = batch.sweep().finalRuns().stream()
                .flatMap(run -> Stream.ofNullable(outcome.failures().get(AtomicFiles.fileName(run))))
                .distinct()
                .toList();
        errors.forEach(reason -> err().println("error: " + reason));
        return errors.isEmpty() ? 0 : Cli.FAILED;
    }

    private void printResults(Sweep sweep) {
        SweepProgress progress = SweepProgress.of(sweep);
        SweepResults results = SweepResults.of(progress);
        progress.trials().stream()
                .filter(trial -> trial.state() == TrialStatus.State.FAILED)
                .forEach(trial -> warn(trial.trial().name() + " failed. " + trial.failure()));
        if (json) {
            out().println(Json.text(results));
            return;
        }
        out().println(TextTable.of(results.table()));
        out().println(progress.summary());
        progress.edgeHints().forEach(out()::println);
        Optional.ofNullable(results.chosen()).ifPresent(chosen -> {
            chosen.runs()
                    .forEach(run -> out().printf(
                                    "%s: %s%n",
                                    folder.resolve(run.folder()),
                                    Optional.ofNullable(run.testError())
                                            .map(error -> "test error " + ErrorFormat.PERCENT.of(error))
                                            .orElse(EnumNames.of(run.state()))));
            Optional.ofNullable(chosen.testError())
                    .filter(mean -> chosen.runs().size() > 1)
                    .ifPresent(mean -> out().println("Mean test error: " + ErrorFormat.PERCENT.of(mean)));
        });
    }

    /** Adds an option for every setting of a training. */
    static final class WithSettings implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return TrainingArguments.addTo(command, List.of(TrainingOption.values()));
        }
    }
}
