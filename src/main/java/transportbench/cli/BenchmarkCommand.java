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
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.benchmark.Conductor;
import transportbench.benchmark.Estimate;
import transportbench.benchmark.Item;
import transportbench.benchmark.Scheme;
import transportbench.benchmark.Slurm;
import transportbench.benchmark.Study;
import transportbench.io.Disk;
import transportbench.job.gpu.Gpu;
import transportbench.tensor.Device;
import transportbench.train.DeviceChoice;
import transportbench.train.Target;

@Command(
        name = "benchmark",
        modelTransformer = BenchmarkCommand.WithScheme.class,
        description =
                "Train every network on every task, and write a report beside the paper's results. Run it again to do what is missing.")
final class BenchmarkCommand extends Subcommand {
    /** Where the jobs run. */
    enum Place {
        LOCAL,
        SLURM
    }

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "A new or empty folder, or a study's own to go on with it.")
    private Path folder;

    @Option(names = "--dry-run", description = "Show the plan, and stop.")
    private boolean dry;

    @Option(names = "--status", description = "Show how a study's jobs stand.")
    private boolean status;

    @Option(names = "--cancel", description = "Stop a study's jobs. What they have done stays.")
    private boolean cancel;

    @Option(
            names = "--on",
            paramLabel = "local|slurm",
            description = "Default: local, with as many jobs at once as the cores and cards hold.")
    private String place = "local";

    @Mixin
    private SlurmOptions cluster;

    @Override
    public Integer call() {
        boolean onSlurm = Names.parse(Place.class, place) == Place.SLURM;
        cluster.requireUnusedUnless(onSlurm);
        if (status || cancel) {
            return control(Study.open(folder), onSlurm);
        }
        Gpu gpu = workspace().gpu();
        Map<String, String> options = options();
        Study study = Study.plan(folder, options, () -> automaticDevice(gpu, onSlurm));
        Slurm slurm = new Slurm(study);
        Optional<Slurm.Request> request =
                Optional.of(cluster).filter(any -> onSlurm).map(SlurmOptions::request);
        if (!dry && onSlurm) {
            slurm.arrayLimit();
        } else if (!dry
                && study.scheme().device() == Device.CUDA
                && (!study.scheme().automatic() || Scheme.deviceChoice(options) == DeviceChoice.CUDA)) {
            gpu.choose(DeviceChoice.CUDA);
        }
        if (study.missing().isEmpty() && Files.exists(study.folder().report())) {
            out().println("Every job is done: " + study.folder().report());
            return 0;
        }
        Estimate estimate = Estimate.of(study);
        estimate.requireRoom(Disk.freeBytes(folder));
        out().println(TextTable.of(estimate.table()));
        out().println(estimate.summary());
        if (dry) {
            return 0;
        }
        if (request.isPresent()) {
            out().printf(
                            "Submitted as jobs %s; the last writes %s. Follow them with --status.%n",
                            String.join(", ", slurm.submit(request.get(), gpu)),
                            study.folder().report());
            return 0;
        }
        study.create();
        return Interrupt.deferring(interrupted -> conduct(study, gpu, interrupted));
    }

    /** A login node's cards say nothing of the other nodes', and a dry run starts no self-test. */
    private Target automaticDevice(Gpu gpu, boolean onSlurm) {
        if (onSlurm) {
            return Target.cpu("without --gpus, Slurm gives the jobs no card");
        }
        return dry ? gpu.availability().target() : devices().apply(DeviceChoice.AUTO);
    }

    private Map<String, String> options() {
        Map<String, String> typed = new HashMap<>();
        for (String key : Scheme.DEFAULT.settings().keySet()) {
            Optional.ofNullable(spec.findOption(key).<String>getValue()).ifPresent(text -> typed.put(key, text));
        }
        if (cluster.hasGpus() && Scheme.deviceChoice(typed) == DeviceChoice.AUTO) {
            typed.put("device", Names.of(Device.CUDA));
        }
        return typed;
    }

    private int conduct(Study study, Gpu gpu, BooleanSupplier interrupted) {
        Conductor.Ending ending;
        try (Bar bar = new Bar("job", err())) {
            ending = new Conductor(study, gpu, false).run(bar.monitor(interrupted));
        }
        study.fallbacks().forEach(why -> err().println("warning: Some trainings took the CPU: " + why + "."));
        if (ending.stopped()) {
            err().println(folder + " was paused; run the same command to go on.");
            return Cli.STOPPED;
        }
        out().println(study.folder().report());
        ending.failures().forEach((item, why) -> err().println("error: " + item.name() + ": " + why));
        return ending.failures().isEmpty() ? 0 : Cli.FAILED;
    }

    private int control(Study study, boolean onSlurm) {
        boolean submitted = onSlurm || Files.isDirectory(study.path().resolve(Slurm.FOLDER));
        if (cancel) {
            Conductor.pause(study);
            if (submitted) {
                new Slurm(study).cancel();
            }
        }
        List<Item> missing = study.missing();
        out().printf(
                        "%d of %s done%n",
                        study.scheme().items().size() - missing.size(),
                        Numbers.counted(study.scheme().items().size(), "job"));
        missing.forEach(item -> study.status(item)
                .ifPresent(now -> out().printf(
                                "%s: %s at %d of %d. %s%n",
                                item.name(), Names.of(now.state()), now.done(), now.total(), now.detail())));
        if (submitted) {
            new Slurm(study).queued().forEach(line -> out().println("slurm: " + line));
        }
        return 0;
    }

    /** Adds the options of a {@link Scheme}. */
    static final class WithScheme implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            List.of(
                            option("tasks", "LIST", "Default: all four."),
                            option("models", "LIST", "The networks. Default: all. The baselines always join them."),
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
