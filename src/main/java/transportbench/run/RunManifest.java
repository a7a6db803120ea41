package transportbench.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.Grid;
import transportbench.io.GridCodec;
import transportbench.model.Baseline;
import transportbench.model.CaseEncoder;
import transportbench.model.LayerSizes;
import transportbench.model.ModuleDescription;
import transportbench.model.Tiling;
import transportbench.model.zoo.Models;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ScalingMode;
import transportbench.run.config.TrainingConfig;
import transportbench.run.config.TrainingOptions;
import transportbench.task.ImportedSchema;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.task.scaling.FieldTransform;
import transportbench.task.scaling.PaperNormaliser;
import transportbench.task.scaling.TrainingCoverage;

/**
 * The contents of {@code run.json}. It has all that a worker needs to start or resume training, and all that prediction
 * needs besides the program and the weights.
 *
 * @param parameters the number of trainable parameters
 * @param compact whether the finished run keeps float16 weights and no optimiser state
 * @param earlierCompute the device settings that the run used before it was resumed with others
 * @param normaliser the paper's normalisation, whichever scaling the run was trained with
 * @param physicalScaling how each field is scaled for the model; empty if the model uses the normaliser
 * @param trainingCases the conditions of the training cases; empty in format version 1
 * @param schema the description of an imported dataset; null for a built-in task
 * @param outside the source of an imported model; null if the model was trained here
 * @param module the user's module that the run trains; null for any other model
 */
public record RunManifest(
        int formatVersion,
        String task,
        String model,
        LayerSizes sizes,
        long parameters,
        TrainingConfig protocol,
        long seed,
        boolean compact,
        DeviceConfig compute,
        List<DeviceConfig> earlierCompute,
        TrainingProgress outcome,
        DatasetReference dataset,
        Grid grid,
        PaperNormaliser normaliser,

        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<FieldTransform> physicalScaling,

        Split split,

        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Conditions> trainingCases,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        ImportedSchema schema,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        ExternalModelSource outside,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        ModuleDescription module) {
    /** The newest format version, which only a run with a mesh file or with input fields needs. */
    public static final int FORMAT_VERSION = 3;

    /** The format version of any other run. */
    static final int PLAIN_VERSION = 2;

    public RunManifest {
        formatVersion =
                Math.max(formatVersion, Math.max(GridCodec.formatVersion(grid), ImportedSchema.formatVersion(schema)));
    }

    /** Returns the task that the run learns. */
    public Task resolveTask() {
        return Tasks.of(task, schema, grid, List.of());
    }

    /** Returns the coordinates fingerprint of the dataset that the run was trained on. */
    public String coordinatesFingerprint() {
        return Dataset.coordinatesFingerprint(resolveTask(), grid);
    }

    public boolean isBaseline() {
        return kind() instanceof RunKind.Fitted && Models.isBaseline(model);
    }

    /** Returns whether this is a baseline as every leaderboard has them: moments only, with physical scaling. */
    public boolean isStandardBaseline() {
        return isBaseline() && protocol.distributionModes() == 0 && protocol.scaling() == ScalingMode.PHYSICAL;
    }

    public RunKind kind() {
        return RunKind.of(this);
    }

    public CaseEncoder encoder() {
        return new CaseEncoder(
                normaliser.parameters(),
                normaliser.inputs(),
                fieldTransforms(),
                grid,
                protocol.input(),
                protocol.fourierBands(),
                protocol.distributionModes());
    }

    /** Returns how each field is scaled for the model. */
    public List<FieldTransform> fieldTransforms() {
        return physicalScaling.isEmpty()
                ? normaliser.fields().stream().map(FieldTransform::plain).toList()
                : physicalScaling;
    }

    /**
     * Returns the region of parameter space that the training cases cover.
     *
     * @param datasetCases called only if the manifest does not list its training cases; it may return an empty list
     */
    public TrainingCoverage coverage(Supplier<List<Conditions>> datasetCases) {
        List<Conditions> known = trainingCases;
        if (known.isEmpty()) {
            List<Conditions> all = datasetCases.get();
            known = split.train().stream()
                    .filter(index -> index < all.size())
                    .map(all::get)
                    .toList();
        }
        return new TrainingCoverage(resolveTask(), normaliser.parameters(), known);
    }

    public Tiling tiling() {
        return Tiling.of(sizes, grid.rows(), grid.columns());
    }

    /** Returns the manifest that a baseline would have with the same data and split and the given scaling. */
    public RunManifest asBaseline(
            Baseline baseline, List<FieldTransform> scaling, long parameterCount, double seconds) {
        TrainingConfig fitting = TrainingConfig.of(
                baseline,
                TrainingOptions.NONE,
                resolveTask(),
                grid,
                split.train().size());
        return new RunManifest(
                formatVersion,
                task,
                baseline.name(),
                LayerSizes.NONE,
                parameterCount,
                fitting,
                0,
                false,
                DeviceConfig.BASELINE,
                List.of(),
                new TrainingProgress(true, 0, 0, seconds),
                dataset,
                grid,
                normaliser,
                scaling,
                split,
                trainingCases,
                schema,
                null,
                null);
    }

    /** Records progress. A module keeps its own count, which leaves out the parameters that get no gradient. */
    public RunManifest withProgress(long parameterCount, TrainingProgress progress) {
        UnaryOperator<DeviceConfig> redact =
                compact && progress.finished() ? DeviceConfig::withoutPaths : UnaryOperator.identity();
        return new RunManifest(
                formatVersion,
                task,
                model,
                sizes,
                module == null ? parameterCount : module.parameters(),
                protocol,
                seed,
                compact,
                redact.apply(compute),
                earlierCompute.stream().map(redact).toList(),
                progress,
                dataset,
                grid,
                normaliser,
                physicalScaling,
                split,
                trainingCases,
                schema,
                outside,
                module);
    }

    RunManifest withDeviceConfig(DeviceConfig next) {
        List<DeviceConfig> earlier = outcome.seconds() == 0
                        || next.withoutReason().equals(compute.withoutReason())
                ? earlierCompute
                : Stream.concat(earlierCompute.stream(), Stream.of(compute)).toList();
        return new RunManifest(
                formatVersion,
                task,
                model,
                sizes,
                parameters,
                protocol,
                seed,
                compact,
                next,
                earlier,
                outcome,
                dataset,
                grid,
                normaliser,
                physicalScaling,
                split,
                trainingCases,
                schema,
                outside,
                module);
    }
}
