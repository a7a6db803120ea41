package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.benchmark.BenchmarkEstimate;
import transportbench.benchmark.BenchmarkJob;
import transportbench.benchmark.BenchmarkSpec;
import transportbench.benchmark.Study;
import transportbench.benchmark.runner.StudyBatch;
import transportbench.cli.options.BatchArguments;
import transportbench.cli.options.SlurmSimulationArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.io.AtomicFiles;
import transportbench.job.batch.Batch;
import transportbench.job.batch.LocalRunner;
import transportbench.job.batch.SlurmRequest;
import transportbench.job.batch.SlurmRunner;
import transportbench.job.gpu.GpuSetup;
import transportbench.run.config.DeviceChoice;
import transportbench.tensor.device.Device;

@Command(
        name = "benchmark",
        modelTransformer = BenchmarkCommand.WithSpecOptions.class,
        description =
                "Train every network on every task, and write a report beside the paper's results. Run it again to do what is missing.")
final class BenchmarkCommand extends Subcommand {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "A new or empty folder, or a study's own to go on with it.")
    private Path folder;

    @Mixin
    private BatchArguments batchArguments;

    @Mixin
    private SlurmSimulationArguments simulation;

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        Optional<SlurmRequest> request = batchArguments.slurmRequest(simulation);
        if (batchArguments.statusOrCancel()) {
            return statusOrCancel(Study.open(folder));
        }
        GpuSetup gpu = workspace().gpu();
        Map<String, String> options = typedOptions();
        Study study = Study.plan(folder, options, () -> batchArguments.automaticDevice(gpu, deviceResolver()))
                .withModules(options, trust.given());
        study.newModules().warnings().forEach(warning -> err().println("warning: " + warning));
        Batch batch = new StudyBatch(study);
        batchArguments.requireRunnable(batch, gpu, BenchmarkSpec.deviceChoice(options));
        if (study.unfinishedJobs().isEmpty() && Files.exists(study.folder().report())) {
            out().println("Every job is done: " + study.folder().report());
            return 0;
        }
        BenchmarkEstimate estimate = BenchmarkEstimate.of(study);
        estimate.requireDiskSpace(AtomicFiles.freeBytes(folder));
        out().println(TextTable.of(estimate.table()));
        out().println(estimate.summary());
        if (batchArguments.dryRun()) {
            return 0;
        }
        if (request.isPresent()) {
            out().printf(
                            "Submitted as jobs %s; the last writes %s. Follow them with --status.%n",
                            String.join(", ", new SlurmRunner(batch).submit(request.get(), gpu)),
                            study.folder().report());
            return 0;
        }
        study.create();
        return InterruptHandler.runInterruptibly(interrupted -> runLocally(study, gpu, interrupted));
    }

    private Map<String, String> typedOptions() {
        Map<String, String> typed = new HashMap<>();
        for (String key : BenchmarkSpec.DEFAULT.settings().keySet()) {
            Optional.ofNullable(spec.findOption(key).<String>getValue()).ifPresent(text -> typed.put(key, text));
        }
        if (batchArguments.device(BenchmarkSpec.deviceChoice(typed)) == DeviceChoice.CUDA) {
            typed.put("device", EnumNames.of(Device.CUDA));
        }
        return typed;
    }

    private int runLocally(Study study, GpuSetup gpu, BooleanSupplier interrupted) {
        LocalRunner.Outcome outcome;
        try (ProgressBarPrinter bar = new ProgressBarPrinter("job", err())) {
            outcome = new LocalRunner(new StudyBatch(study), gpu, false).run(bar.monitor(interrupted));
        }
        study.cpuFallbackReasons()
                .forEach(reason -> err().println("warning: Some trainings took the CPU: " + reason + "."));
        if (outcome.stopped()) {
            err().println(folder + " was paused; run the same command to go on.");
            return Cli.STOPPED;
        }
        out().println(study.folder().report());
        outcome.failures().forEach((job, reason) -> err().println("error: " + job + ": " + reason));
        return outcome.failures().isEmpty() ? 0 : Cli.FAILED;
    }

    private int statusOrCancel(Study study) {
        batchArguments.cancelIfAsked(new StudyBatch(study));
        List<BenchmarkJob> missing = study.unfinishedJobs();
        out().printf(
                        "%d of %s done%n",
                        study.spec().jobs().size() - missing.size(),
                        Numbers.countWithNoun(study.spec().jobs().size(), "job"));
        missing.forEach(job -> study.status(job)
                .ifPresent(jobStatus -> out().printf(
                                "%s: %s at %d of %d. %s%n",
                                job.name(),
                                EnumNames.of(jobStatus.state()),
                                jobStatus.done(),
                                jobStatus.total(),
                                jobStatus.detail())));
        batchArguments.slurmQueue(new StudyBatch(study)).forEach(out()::println);
        return 0;
    }

    /** Adds the options of a {@link BenchmarkSpec}. */
    static final class WithSpecOptions implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            List.of(
                            option("tasks", "LIST", "Default: all four."),
                            option(
                                    "models",
                                    "LIST",
                                    "The networks: ours, or TorchScript files in whose paths {task} and {seed} stand for each run's. Default: all of ours. The baselines always join them."),
                            option("seeds", "N", "Default: 3."),
                            option("preset", "quick|paper", "Default: quick."),
                            option("scaling", "physical|paper", "Default: the preset's."),
                            option("epochs", "N", "Default: the preset's."),
                            option(
                                            "full",
                                            "QUALITY",
                                            "First simulate the whole case tables, at standard quality unless one is given. Default: the shipped data.")
                                    .arity("0..1"),
                            option(
                                    "device",
                                    "auto|cpu|cuda",
                                    "Default: auto, a card that has passed its self-test, otherwise the CPU."),
                            option("threads", "N", "Of each training. Default: 1."))
                    .forEach(option -> command.addOption(option.build()));
            return command;
        }

        private static CommandLine.Model.OptionSpec.Builder option(String key, String label, String help) {
            return CommandLine.Model.OptionSpec.builder("--" + key)
                    .paramLabel(label)
                    .type(String.class)
                    .description(help);
        }
    }
}
