package transportbench.run;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Lists;
import transportbench.base.UserException;
import transportbench.dataset.CaseMasks;
import transportbench.dataset.Dataset;
import transportbench.dataset.DistributionCodec;
import transportbench.field.VelocityDistribution;
import transportbench.io.AtomicFiles;
import transportbench.io.Csv;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.model.Architecture;
import transportbench.model.DistributionBasis;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TrainedSurrogate;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.zoo.Models;
import transportbench.task.KineticModel;
import transportbench.task.Task;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.Program;
import transportbench.tensor.graph.Weights;
import transportbench.tensor.runtime.Safetensors;

/**
 * A run folder, with its manifest as it was when opened. Prediction needs nothing outside the folder.
 *
 * @param snapshot the earlier epoch whose weights are used for prediction, or 0 for the latest weights
 * @param givenName the name that the user gave it for labels; empty if there is none
 */
public record Run(Path folder, RunManifest manifest, int snapshot, String givenName) {
    private static final String PROGRAM_FILE = "program.txt";
    private static final String WEIGHTS_FILE = "weights.safetensors";
    private static final String CHECKPOINT_FILE = "state.safetensors";
    private static final String CALIBRATION_FILE = "calibration.safetensors";
    private static final String BASIS_FILE = "basis.h5";
    public static final String CASES_FILE = "cases.json";
    private static final String HISTORY_FILE = "history.csv";

    public Run(Path folder, RunManifest manifest) {
        this(folder, manifest, 0, "");
    }

    public static Run open(Path folder) {
        return new Run(
                folder,
                Json.readVersioned(FolderKind.RUN.require(folder), RunManifest.class, RunManifest.FORMAT_VERSION),
                0,
                givenName(folder));
    }

    private static String givenName(Path folder) {
        return StringUtils.normalizeSpace(RunTextFile.nameIn(folder).read());
    }

    /** Returns the name to show for the run in a folder. */
    public static String displayName(Path folder) {
        return StringUtils.defaultIfEmpty(givenName(folder), AtomicFiles.fileName(folder));
    }

    /** Returns the name to show: the one that the user gave, or else the folder's. */
    public String displayName() {
        return givenName.isEmpty() ? name() : givenName;
    }

    /** Returns the folder's name, by which files and commands refer to the run. */
    public String name() {
        return AtomicFiles.fileName(folder);
    }

    public Task task() {
        return manifest.resolveTask();
    }

    /** Returns the cases and masks of imported data. A run of format version 1 reads them from its dataset. */
    public CaseMasks caseMasks() {
        return Files.exists(folder.resolve(CASES_FILE))
                ? CaseMasks.read(folder.resolve(CASES_FILE))
                : CaseMasks.of(dataset());
    }

    /** Writes the files that a new run starts with. */
    static void initialise(Path folder, RunManifest manifest, Dataset dataset) {
        if (manifest.schema() != null) {
            Json.write(folder.resolve(CASES_FILE), CaseMasks.of(dataset));
        }
        Json.write(FolderKind.RUN.manifest(folder), manifest);
    }

    /** Returns the earlier epochs whose weights were saved. */
    public List<Integer> snapshots() {
        return new WeightSnapshots(folder)
                .epochs().stream()
                        .filter(epoch -> epoch <= manifest.outcome().epochs())
                        .toList();
    }

    /**
     * Returns this run at its last snapshot up to the given epoch. It uses the latest weights if there is no such
     * snapshot, or if the epoch is 0 or the final one.
     */
    public Run asOf(int epoch) {
        boolean latest = epoch == 0 || epoch >= manifest.protocol().epochs();
        return new Run(
                folder,
                manifest,
                latest
                        ? 0
                        : snapshots().stream().filter(saved -> saved <= epoch).reduce(0, Math::max),
                givenName);
    }

    /** Returns whether the run has finished or has saved any weights or predictions. */
    public boolean canPredict() {
        return manifest.outcome().finished()
                || Files.exists(folder.resolve(WEIGHTS_FILE))
                || Files.exists(folder.resolve(PublishedTraining.PREDICTIONS_FILE));
    }

    /** Returns the files, other than the manifest, that determine the run's predictions. */
    public List<Path> modelFiles() {
        Path predictions = folder.resolve(ExternalModelSource.PREDICTIONS_FOLDER);
        return Stream.concat(
                        Stream.of(
                                        PROGRAM_FILE,
                                        WEIGHTS_FILE,
                                        CALIBRATION_FILE,
                                        BASIS_FILE,
                                        ExternalModelSource.MODEL_FILE,
                                        ExternalModelSource.ONNX_FILE,
                                        PublishedTraining.PREDICTIONS_FILE)
                                .map(folder::resolve)
                                .filter(Files::exists),
                        FolderKind.DATASET.matches(predictions)
                                ? Dataset.open(predictions).files().stream()
                                : Stream.empty())
                .toList();
    }

    public RunKind kind() {
        return manifest.kind();
    }

    /** Returns the user's TorchScript or ONNX file, if the run has one. */
    public Optional<Path> externalModelFile() {
        return kind().holdsUserCode() ? Optional.of(kind().userFileIn(folder)) : Optional.empty();
    }

    /** Loads the run's model. The caller closes the result. */
    public Surrogate load() {
        return kind().load(this);
    }

    /** Rebuilds a network that was trained on small patches, so that it predicts on larger ones, which is faster. */
    Surrogate loadWithLargerPatches(Architecture architecture) {
        try {
            return TrainedSurrogate.withLargerPatches(
                    architecture,
                    manifest.sizes(),
                    manifest.encoder(),
                    weights().parameters(),
                    basis());
        } catch (IllegalArgumentException e) {
            throw AtomicFiles.damaged(folder.resolve(WEIGHTS_FILE), "the weights do not fit the run's sizes");
        }
    }

    /** Loads the model with the stored program that it was trained with. */
    Surrogate loadStored() {
        Weights weights = weights();
        try {
            return new TrainedSurrogate(manifest.encoder(), manifest.tiling(), program(), weights, basis());
        } catch (IllegalArgumentException e) {
            throw AtomicFiles.damaged(
                    externalModelFile().orElse(folder.resolve(PROGRAM_FILE)), String.valueOf(e.getMessage()));
        }
    }

    Weights weights() {
        if (!canPredict()) {
            throw new UserException(folder + " has no weights yet; let its training start, or resume it.");
        }
        Weights latest = Weights.from(Safetensors.read(folder.resolve(WEIGHTS_FILE)));
        return snapshot == 0 ? latest : new WeightSnapshots(folder).read(snapshot, latest);
    }

    public List<EpochRecord> history() {
        Path file = folder.resolve(HISTORY_FILE);
        return Files.exists(file)
                ? Csv.readNumbers(file, EpochRecord.COLUMNS.size()).stream()
                        .map(EpochRecord::of)
                        .filter(epoch -> snapshot == 0 || epoch.number() <= snapshot)
                        .toList()
                : List.of();
    }

    /** Returns the folder of the run's dataset, if it can still be found. */
    public Optional<Path> datasetFolder() {
        return manifest.dataset().candidates(folder).findFirst();
    }

    public Path requireDatasetFolder() {
        return datasetFolder()
                .orElseThrow(() -> new UserException("The dataset of %s is no longer at %s; put it back there."
                        .formatted(
                                folder, String.join(" or ", manifest.dataset().paths()))));
    }

    /** Opens the run's dataset, and checks that it has not changed. */
    public Dataset dataset() {
        Path first = requireDatasetFolder();
        return manifest.dataset()
                .candidates(folder)
                .map(Dataset::open)
                .filter(dataset -> hasCoordinatesOf(dataset)
                        && dataset.fingerprint().equals(manifest.dataset().fingerprint()))
                .findFirst()
                .orElseThrow(() -> datasetMismatch(first));
    }

    /** Throws unless this is the run's dataset. The caller passes the fingerprint, which is slow to compute. */
    public void requireSameDataset(Dataset dataset, String fingerprint) {
        if (!hasCoordinatesOf(dataset) || !fingerprint.equals(manifest.dataset().fingerprint())) {
            throw datasetMismatch(dataset.folder());
        }
    }

    public boolean hasCoordinatesOf(Dataset dataset) {
        return dataset.coordinatesFingerprint().equals(manifest.coordinatesFingerprint());
    }

    private UserException datasetMismatch(Path dataset) {
        return new UserException("%s is not the data that %s was trained on; restore that data, or train again."
                .formatted(dataset, folder));
    }

    public boolean hasCheckpoint() {
        return Files.exists(folder.resolve(CHECKPOINT_FILE));
    }

    public Optional<DistributionBasis> basis() {
        int count = manifest.protocol().distributionModes();
        if (count == 0) {
            return Optional.empty();
        }
        List<VelocityDistribution> modes = DistributionCodec.read(folder.resolve(BASIS_FILE));
        if (modes.size() == count
                && task().physics().kinetics().orElse(null) instanceof KineticModel.Recoverable kinetics) {
            return Optional.of(new DistributionBasis(kinetics, modes));
        }
        throw AtomicFiles.damaged(folder.resolve(BASIS_FILE), "it is not the basis that run.json describes");
    }

    public void writeBasis(DistributionBasis basis) {
        DistributionCodec.write(folder.resolve(BASIS_FILE), basis.modes());
    }

    /** Returns what turns the model's spread into error bars, if the run has that. */
    public Optional<Calibration> calibration() {
        Path file = folder.resolve(CALIBRATION_FILE);
        try {
            return Optional.of(file)
                    .filter(Files::exists)
                    .map(Safetensors::read)
                    .map(Calibration::from);
        } catch (IllegalArgumentException e) {
            throw AtomicFiles.damaged(file, String.valueOf(e.getMessage()));
        }
    }

    public void writeCalibration(Calibration calibration) {
        Safetensors.write(folder.resolve(CALIBRATION_FILE), calibration.named());
    }

    /** Returns the wall function of the run's training cases, if its dataset has wall loads. */
    public Optional<WallFunction> wallFunction(Dataset dataset) {
        return WallFunction.fit(dataset.task(), Lists.lazyMap(manifest.split().train(), dataset::read));
    }

    public Program program() {
        if (kind() instanceof RunKind.TrainedModule module) {
            return module.read(this).program();
        }
        Path file = folder.resolve(PROGRAM_FILE);
        try {
            return Program.parse(new String(AtomicFiles.read(file), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw new UserException(
                    "%s is damaged or was edited (%s), so it is not run; restore it from a copy, or train again."
                            .formatted(file, e.getMessage()),
                    e);
        }
    }

    public void writeProgram(Program program) {
        AtomicFiles.write(folder.resolve(PROGRAM_FILE), program.source());
    }

    public Optional<Map<String, HostTensor>> readCheckpoint() {
        return hasCheckpoint() ? Optional.of(Safetensors.read(folder.resolve(CHECKPOINT_FILE))) : Optional.empty();
    }

    public void writeCheckpoint(Map<String, HostTensor> checkpoint) {
        Safetensors.write(folder.resolve(CHECKPOINT_FILE), checkpoint);
    }

    /**
     * Saves the weights, history and manifest for other processes to read. The manifest is written last, so a run that
     * is marked as finished always has its final weights.
     */
    public void publish(Weights weights, List<EpochRecord> history, TrainingProgress progress) {
        boolean compacting = progress.finished() && manifest.compact();
        if (compacting && !history.isEmpty()) {
            Safetensors.writeFloat16(folder.resolve(WEIGHTS_FILE), weights);
        } else if (compacting && !Models.isBaseline(manifest.model())) {
            Safetensors.writeFloat16Parameters(folder.resolve(WEIGHTS_FILE), weights);
        } else {
            Safetensors.write(folder.resolve(WEIGHTS_FILE), weights.named());
        }
        writeHistory(history, progress.finished() ? AtomicFiles::write : AtomicFiles::writeIfPossible);
        long parameters = weights.parameters().stream()
                .mapToLong(array -> array.values().length)
                .sum();
        Json.write(FolderKind.RUN.manifest(folder), manifest.withProgress(parameters, progress));
        if (compacting) {
            AtomicFiles.deleteIfPossible(folder.resolve(CHECKPOINT_FILE));
        }
    }

    void writeHistory(List<EpochRecord> history, BiConsumer<Path, String> writer) {
        writer.accept(
                folder.resolve(HISTORY_FILE),
                Csv.table(EpochRecord.COLUMNS, history.stream().map(EpochRecord::row)));
    }
}
