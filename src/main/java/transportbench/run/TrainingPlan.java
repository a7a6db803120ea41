package transportbench.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.Numbers;
import transportbench.dataset.Dataset;
import transportbench.distribution.DistributionSource;
import transportbench.field.FlowCase;
import transportbench.io.OutputPaths;
import transportbench.model.Architecture;
import transportbench.model.FittedModel;
import transportbench.model.LayerSizeSolver;
import transportbench.model.LayerSizes;
import transportbench.model.ModelType;
import transportbench.model.ModuleDescription;
import transportbench.model.Preset;
import transportbench.model.TensorLayout;
import transportbench.model.UserModule;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.ScalingMode;
import transportbench.run.config.SplitResolver;
import transportbench.run.config.TrainingConfig;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.Split;
import transportbench.task.scaling.PaperNormaliser;
import transportbench.task.scaling.PhysicalScaling;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.device.Precision;
import transportbench.tensor.graph.ProgramBuilder;

/** A planned run, with every default filled in and every option checked. Planning reads no case and writes nothing. */
public record TrainingPlan(
        Dataset dataset,
        ModelType model,
        Split split,
        TrainingConfig config,
        long seed,
        LayerSizes sizes,
        long parameters,
        DeviceConfig deviceConfig) {
    /** Plans without consulting the GPU set-up, so the run uses the CPU unless the options ask for {@code cuda}. */
    public static TrainingPlan of(Dataset dataset, ModelType model, TrainingOptions options) {
        return of(dataset, model, options, ResolvedDevice::unchecked);
    }

    /** Plans a run. {@code devices} resolves the device or throws, and is not called for a baseline. */
    public static TrainingPlan of(
            Dataset dataset, ModelType model, TrainingOptions options, Function<DeviceChoice, ResolvedDevice> devices) {
        dataset.requireComplete();
        return of(dataset, model, SplitResolver.of(dataset, options), options, devices);
    }

    /** Plans a run on the given cases of a complete dataset, whichever split the options ask for. */
    public static TrainingPlan of(
            Dataset dataset,
            ModelType model,
            Split split,
            TrainingOptions options,
            Function<DeviceChoice, ResolvedDevice> devices) {
        TrainingConfig config = TrainingConfig.of(
                model, options, dataset.task(), dataset.grid(), split.train().size());
        if (config.distributionModes() > 0) {
            DistributionSource.require(dataset);
        }
        long seed = options.integer(TrainingOption.SEED, 0);
        if (model instanceof Architecture architecture) {
            TensorLayout layout = config.layout(dataset.task(), dataset.grid());
            LayerSizes sizes = LayerSizeSolver.solve(architecture, config.preset(), layout, config.budget());
            ProgramBuilder builder = architecture.build(layout, sizes).builder();
            ResolvedDevice target = devices.apply(options.choice(TrainingOption.DEVICE, DeviceChoice.AUTO));
            DeviceConfig deviceConfig = DeviceConfig.of(options, target, builder.activationsPerCase(), config.batch());
            return new TrainingPlan(dataset, model, split, config, seed, sizes, builder.parameterCount(), deviceConfig);
        }
        if (model instanceof UserModule module) {
            ResolvedDevice target = devices.apply(options.choice(TrainingOption.DEVICE, DeviceChoice.AUTO));
            // A module's activations are unknown, so by default its batch is not split.
            DeviceConfig deviceConfig = DeviceConfig.of(options, target, 0, config.batch());
            return new TrainingPlan(
                    dataset,
                    model,
                    split,
                    config,
                    seed,
                    LayerSizes.NONE,
                    module.description().parameters(),
                    deviceConfig);
        }
        return new TrainingPlan(dataset, model, split, config, seed, LayerSizes.NONE, 0, DeviceConfig.BASELINE);
    }

    /** Returns the plan's hyperparameters and device settings as options, with the split options at their defaults. */
    public TrainingOptions options() {
        TrainingOptions common = SplitResolver.defaults(dataset.task()).with(TrainingOption.SCALING, config.scaling());
        return model instanceof FittedModel
                ? common
                : common.with(TrainingOption.PRESET, config.preset())
                        .with(TrainingOption.EPOCHS, config.epochs())
                        .with(TrainingOption.SEED, seed)
                        .with(
                                TrainingOption.DEVICE,
                                deviceConfig.automatic() ? DeviceChoice.AUTO : deviceConfig.device())
                        .with(TrainingOption.THREADS, deviceConfig.threads())
                        .with(TrainingOption.PRECISION, deviceConfig.precision())
                        .with(TrainingOption.BUDGET, Numbers.abbreviatedCount(config.budget()))
                        .with(TrainingOption.BATCH, config.batch())
                        .with(TrainingOption.CHUNK, deviceConfig.chunk())
                        .with(TrainingOption.LR, Numbers.plain(config.rate()))
                        .with(TrainingOption.SCHEDULE, config.schedule())
                        .with(TrainingOption.LOSS, config.loss())
                        .with(TrainingOption.CLIP, Numbers.plain(config.clip()))
                        .with(TrainingOption.CURRICULUM, config.curriculum())
                        .with(TrainingOption.PHYSICS_WEIGHT, Numbers.plain(config.physicsWeight()))
                        .with(TrainingOption.BANDS, config.fourierBands() == 0 ? "none" : config.fourierBands());
    }

    /** Returns warnings about choices that will work but are probably not intended. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        // Band k has 2^(k-1) periods across the grid, and a period needs two cells.
        int cells = Math.min(dataset.grid().rows(), dataset.grid().columns());
        int resolvedBands = Integer.SIZE - Integer.numberOfLeadingZeros(cells);
        if (config.fourierBands() > resolvedBands) {
            warnings.add("Only %d of the %d Fourier bands are within the Nyquist limit of %d cells; the rest alias."
                    .formatted(resolvedBands, config.fourierBands(), cells));
        }
        if (model instanceof UserModule module) {
            warnings.addAll(moduleWarnings(module));
        } else if (missesBudget()) {
            warnings.add("The nearest that %s comes to a budget of %s is %s parameters."
                    .formatted(
                            model.name(),
                            Numbers.abbreviatedCount(config.budget()),
                            Numbers.abbreviatedCount(parameters)));
        }
        if (deviceConfig.precision() == Precision.BFLOAT16 && !Hardware.hasBfloat16(deviceConfig.device())) {
            warnings.add("No bfloat16 instructions were found on this "
                    + (deviceConfig.device() == Device.CUDA ? "card" : "processor")
                    + ", so float32 is likely to be faster.");
        }
        return warnings;
    }

    private boolean missesBudget() {
        return Math.abs(parameters - config.budget()) > LayerSizeSolver.TOLERANCE * (double) config.budget();
    }

    private List<String> moduleWarnings(UserModule module) {
        List<String> warnings = new ArrayList<>();
        if (missesBudget() && config.budget() != module.defaults(Preset.QUICK).budget()) {
            warnings.add("%s has %s parameters, and the budget is %s. A module keeps the size that it was saved with."
                    .formatted(
                            module.name(),
                            Numbers.abbreviatedCount(parameters),
                            Numbers.abbreviatedCount(config.budget())));
        }
        if (module.description().batchStatistics() && deviceConfig.chunk() < config.batch()) {
            warnings.add(
                    "%s takes statistics over its batch, so splitting the batch into chunks of %d changes what it learns."
                            .formatted(module.name(), deviceConfig.chunk()));
        }
        return warnings;
    }

    /** Reads the training cases, fits the scalers and creates the run's folder, ready for a worker. */
    public Run create(Path folder, boolean compact) {
        OutputPaths.requireVacant(folder);
        if (model instanceof UserModule module) {
            return createWithModule(folder, compact, module);
        }
        RunManifest manifest = manifest(folder, compact, null, null);
        OutputPaths.createFolder(folder, temporary -> Run.initialise(temporary, manifest, dataset));
        return new Run(folder, manifest);
    }

    /** Copies the module into the run. A compact run's copy lacks the debugging records, which name local folders. */
    private Run createWithModule(Path folder, boolean compact, UserModule module) {
        byte[] original = ModuleFile.read(module);
        byte[] copy =
                compact ? ModuleFile.parse(module.file(), original).archive().toBytes() : original;
        TrustedModelFiles.add(copy);
        RunManifest manifest =
                manifest(folder, compact, null, module.description().withSha256(DigestUtils.sha256Hex(copy)));
        OutputPaths.createFolder(folder, temporary -> {
            Files.write(temporary.resolve(ExternalModelSource.MODEL_FILE), copy);
            Run.initialise(temporary, manifest, dataset);
        });
        return new Run(folder, manifest);
    }

    RunManifest manifest(
            Path folder, boolean compact, @Nullable ExternalModelSource external, @Nullable ModuleDescription module) {
        return new RunManifest(
                RunManifest.PLAIN_VERSION,
                dataset.task().name(),
                external == null ? model.name() : ExternalModelSource.MODEL_NAME,
                sizes,
                parameters,
                config,
                seed,
                compact,
                deviceConfig,
                List.of(),
                TrainingProgress.NOT_STARTED,
                DatasetReference.from(folder, dataset, compact),
                dataset.grid(),
                PaperNormaliser.fit(dataset.task(), trainingFlows()),
                external == null && config.scaling() == ScalingMode.PHYSICAL
                        ? PhysicalScaling.fit(dataset.task(), trainingFlows())
                        : List.of(),
                split,
                split.train().stream().map(dataset.cases()::get).toList(),
                dataset.manifest().schema(),
                external,
                module);
    }

    private Stream<FlowCase> trainingFlows() {
        return split.train().stream().map(dataset::read);
    }
}
