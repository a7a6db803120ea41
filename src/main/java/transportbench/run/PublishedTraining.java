package transportbench.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.io.OutputPaths;
import transportbench.model.CaseEncoder;
import transportbench.model.LayerSizes;
import transportbench.model.UserModule;
import transportbench.model.inference.Surrogate;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.LearningRateSchedule;
import transportbench.run.config.Loss;
import transportbench.run.config.TrainingConfig;
import transportbench.run.config.TrainingOptions;
import transportbench.task.Task;
import transportbench.tensor.graph.HostTensor;

/**
 * Reads and writes the run of a training loop in another program, which publishes its losses and its predictions.
 *
 * <p>The manifest has both an outside source and a number of epochs. The latest predictions are one file, which is
 * replaced whole, so a reader never sees the cases of two epochs together.
 */
public final class PublishedTraining {
    static final String PREDICTIONS_FILE = "predictions.npz";

    private static final String SOURCE = "another program's training loop";
    private static final Pattern MODEL_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,59}");

    private PublishedTraining() {}

    /** Plans the split and the inputs that a user's module would get under these options. It reads no case. */
    public static TrainingPlan plan(Dataset dataset, TrainingOptions options) {
        return TrainingPlan.of(dataset, UserModule.ANY, options);
    }

    /** Fits the scaling on the plan's training cases. */
    public static CaseEncoder encoder(TrainingPlan plan) {
        return plan.manifest(plan.dataset().folder(), false, null, null).encoder();
    }

    /** Creates the run's folder. The options give the epochs, the seed, the split and the scaling. */
    public static Run create(Path folder, Dataset dataset, String model, TrainingOptions options) {
        if (!MODEL_NAME.matcher(model).matches()) {
            throw new UserException(
                    "'%s' cannot name a model; use up to 60 letters, digits, dots and dashes.".formatted(model));
        }
        TrainingPlan plan = plan(dataset, options);
        OutputPaths.requireVacant(folder);
        RunManifest fitted = plan.manifest(folder, false, null, null);
        RunManifest manifest = manifest(fitted, model, plan.split().test(), TrainingProgress.NOT_STARTED);
        OutputPaths.createFolder(folder, temporary -> Run.initialise(temporary, manifest, dataset));
        return new Run(folder, manifest);
    }

    /** Replaces the run's predictions, which are in physical units. Readers notice once {@link #save} is called. */
    public static void writePredictions(Run run, PredictionArrays predictions) {
        AtomicFiles.write(run.folder().resolve(PREDICTIONS_FILE), predictions::write);
    }

    /** Writes the history, and then the manifest with the cases that the predictions cover. */
    public static void save(Run run, List<EpochRecord> history, Collection<Integer> cases, TrainingProgress progress) {
        run.writeHistory(history, AtomicFiles::write);
        Json.write(
                FolderKind.RUN.manifest(run.folder()),
                manifest(run.manifest(), run.manifest().model(), cases, progress));
    }

    /** Loads the latest predictions. */
    static Surrogate load(Run run) {
        if (!Files.exists(run.folder().resolve(PREDICTIONS_FILE))) {
            throw new UserException(run.folder() + " has no predictions yet; let its training loop publish some.");
        }
        Dataset dataset = Dataset.open(run.requireDatasetFolder());
        Map<Conditions, HostTensor> predictions = new HashMap<>();
        PredictionArrays.read(run.folder().resolve(PREDICTIONS_FILE), dataset)
                .byCase()
                .forEach((index, values) ->
                        predictions.putIfAbsent(dataset.cases().get(index), values));
        return (conditions, domain) -> {
            HostTensor values = predictions.get(conditions);
            if (values == null) {
                throw new UserException("%s has published no prediction for %s; choose a test case."
                        .formatted(run.name(), dataset.task().cases().describe(conditions)));
            }
            return flow(dataset.task(), conditions, domain, values);
        };
    }

    /** Names the channels of a tensor in physical units, and sets its solid cells to 0. */
    public static FlowCase flow(Task task, Conditions conditions, Domain domain, HostTensor values) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        for (Quantity quantity : task.fields().learned()) {
            int start = fields.size() * domain.grid().cells();
            fields.put(
                    quantity.name(),
                    Field.of(domain, cell -> values.values()[start + cell]).values());
        }
        return new FlowCase(conditions, domain, fields, null);
    }

    private static RunManifest manifest(
            RunManifest fitted, String model, Collection<Integer> cases, TrainingProgress progress) {
        Map<Integer, String> files = new TreeMap<>();
        cases.forEach(index -> files.put(index, PREDICTIONS_FILE));
        return new RunManifest(
                fitted.formatVersion(),
                fitted.task(),
                model,
                LayerSizes.NONE,
                0,
                knownSettings(fitted.protocol()),
                fitted.seed(),
                false,
                DeviceConfig.BASELINE,
                List.of(),
                progress,
                fitted.dataset(),
                fitted.grid(),
                fitted.normaliser(),
                fitted.physicalScaling(),
                fitted.split(),
                fitted.trainingCases(),
                fitted.schema(),
                new ExternalModelSource(SOURCE, files, false),
                null);
    }

    /** Keeps the epochs, the inputs and the scaling. The loop's other settings are unknown, and are stored as 0. */
    private static TrainingConfig knownSettings(TrainingConfig config) {
        return new TrainingConfig(
                config.preset(),
                0,
                config.epochs(),
                0,
                0,
                LearningRateSchedule.CONSTANT,
                Loss.MSE,
                0,
                false,
                config.input(),
                config.fourierBands(),
                0,
                0,
                config.scaling());
    }
}
