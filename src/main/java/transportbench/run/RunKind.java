package transportbench.run;

import java.nio.file.Path;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.model.Architecture;
import transportbench.model.ModuleDescription;
import transportbench.model.UserModule;
import transportbench.model.inference.OnnxSurrogate;
import transportbench.model.inference.StoredPredictions;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TorchScriptSurrogate;
import transportbench.model.zoo.Models;
import transportbench.tensor.graph.ScriptModule;

/**
 * Says where a run's predictions come from. Every kind predicts through a {@link Surrogate}.
 *
 * <p>The kind is not stored. It follows from {@code run.json}.
 */
public sealed interface RunKind {
    static RunKind of(RunManifest manifest) {
        ExternalModelSource source = manifest.outside();
        if (source != null && manifest.protocol().epochs() > 0) {
            return new Published(source);
        }
        if (source != null) {
            return source.isModel() ? new ExternalModel(source) : new ExternalPredictions(source);
        }
        if (manifest.module() != null) {
            return new TrainedModule(manifest.module());
        }
        return manifest.protocol().epochs() == 0 ? new Fitted() : new Network(manifest.model());
    }

    /** Loads the run's model. The caller closes the result. */
    Surrogate load(Run run);

    /** Returns the unit in which the run's job reports progress, in the singular. */
    String progressUnit();

    /** Returns whether this program fitted the model, which is then known not to have seen the test cases. */
    default boolean trainedHere() {
        return !(this instanceof External);
    }

    /** Returns whether the run's folder holds a user's TorchScript or ONNX file, which runs only with consent. */
    default boolean holdsUserCode() {
        return this instanceof ExternalModel || this instanceof TrainedModule;
    }

    /** Returns whether the run only looks up another program's predictions, whose cost is therefore unknown. */
    default boolean storesPredictions() {
        return this instanceof ExternalPredictions || this instanceof Published;
    }

    /** Returns where a run of this kind keeps the user's file, if it {@link #holdsUserCode}. */
    default Path userFileIn(Path folder) {
        return folder.resolve(ExternalModelSource.MODEL_FILE);
    }

    /** Returns whether the run's model is a program that this project wrote, which can be exported as ONNX. */
    default boolean exportsOnnx() {
        return this instanceof Network || this instanceof Fitted;
    }

    /** Returns whether the run can predict the case with that index in its dataset. */
    default boolean covers(int index) {
        return true;
    }

    /** A network that is trained here. A later release may have added its model, so the name is resolved on demand. */
    record Network(String model) implements RunKind {
        public Architecture architecture() {
            return (Architecture) Models.named(model);
        }

        @Override
        public Surrogate load(Run run) {
            return run.manifest().tiling().patchFraction() < 1
                    ? run.loadWithLargerPatches(architecture())
                    : run.loadStored();
        }

        @Override
        public String progressUnit() {
            return "epoch";
        }
    }

    /** A user's module that is trained here. Its file runs only if it is among the {@link TrustedModelFiles}. */
    record TrainedModule(ModuleDescription description) implements RunKind {
        /** Reads the run's copy of the module, or throws if it is not trusted. */
        public ScriptModule read(Run run) {
            Path file = userFileIn(run.folder());
            ScriptModule module = ModuleFile.parse(file, ModuleFile.read(new UserModule(file, description)));
            return description.channelsLast() ? module.withChannelsLast() : module;
        }

        @Override
        public Surrogate load(Run run) {
            return run.loadStored();
        }

        @Override
        public String progressUnit() {
            return "epoch";
        }
    }

    /** A model, such as POD, that is fitted in one step. */
    record Fitted() implements RunKind {
        @Override
        public Surrogate load(Run run) {
            return run.loadStored();
        }

        @Override
        public String progressUnit() {
            return "fit";
        }
    }

    /** A model that was trained elsewhere. A worker checks it once before anything else may load it. */
    sealed interface External extends RunKind {
        ExternalModelSource source();

        /** Returns what was imported, in a word. */
        String label();

        @Override
        default String progressUnit() {
            return "check";
        }
    }

    /** A TorchScript or ONNX file, which runs only if it is among the {@link TrustedModelFiles}. */
    record ExternalModel(ExternalModelSource source) implements External {
        @Override
        public Surrogate load(Run run) {
            requireChecked(run);
            return loadUnchecked(run, run.name());
        }

        /** Loads the model for the worker that checks it. Error messages call the model by the given name. */
        public Surrogate loadUnchecked(Run run, String name) {
            byte[] file = TrustedModelFiles.read(userFileIn(run.folder()));
            return source.onnx()
                    ? new OnnxSurrogate(file, name, run.task())
                    : new TorchScriptSurrogate(file, name, run.task());
        }

        @Override
        public Path userFileIn(Path folder) {
            return source.modelFileIn(folder);
        }

        @Override
        public String label() {
            return source.formatName();
        }
    }

    /** Predictions that another program wrote, for some or all of the dataset's cases. */
    record ExternalPredictions(ExternalModelSource source) implements External {
        @Override
        public Surrogate load(Run run) {
            requireChecked(run);
            return new StoredPredictions(
                    run.name(), Dataset.open(run.folder().resolve(ExternalModelSource.PREDICTIONS_FOLDER)));
        }

        @Override
        public boolean covers(int index) {
            return source.files().containsKey(index);
        }

        @Override
        public String label() {
            return "predictions";
        }
    }

    /** A training loop in another program, which publishes its losses and predictions as it goes. */
    record Published(ExternalModelSource source) implements External {
        @Override
        public Surrogate load(Run run) {
            return PublishedTraining.load(run);
        }

        @Override
        public boolean covers(int index) {
            return source.files().containsKey(index);
        }

        @Override
        public String label() {
            return "predictions";
        }

        @Override
        public String progressUnit() {
            return "epoch";
        }
    }

    private static void requireChecked(Run run) {
        if (!run.manifest().outcome().finished()) {
            throw new UserException(run.folder() + " has not been checked yet; let its job finish, or resume it.");
        }
    }
}
