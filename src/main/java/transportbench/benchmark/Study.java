package transportbench.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import transportbench.base.Installation;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.io.OutputPaths;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.JobStatus;
import transportbench.job.SimulationJob;
import transportbench.job.batch.Batch;
import transportbench.job.batch.BatchDevice;
import transportbench.model.ModelType;
import transportbench.model.ModuleDescription;
import transportbench.model.UserModule;
import transportbench.model.zoo.Models;
import transportbench.run.ModuleFile;
import transportbench.run.Run;
import transportbench.run.TrainingPlan;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.Split;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;
import transportbench.workspace.StudyFolder;

/**
 * One execution of the benchmark: its folder and its settings. Each of its jobs is an ordinary dataset or run, whose
 * folder is created when the job starts.
 *
 * @param newModules the user's files that a new study will copy into its folder
 */
public record Study(StudyFolder folder, BenchmarkSpec spec, ModuleFiles newModules) {
    public Study(StudyFolder folder, BenchmarkSpec spec) {
        this(folder, spec, ModuleFiles.NONE);
    }

    public static Study open(Path path) {
        StudyFolder folder = new StudyFolder(AtomicFiles.canonical(path));
        if (!StudyFolder.isStudy(path)) {
            throw new UserException(path + " holds no study; check the path, or start one there.");
        }
        return new Study(
                folder, Json.readVersioned(folder.manifest(), BenchmarkSpec.class, BenchmarkSpec.FORMAT_VERSION));
    }

    /** Plans a study without a GPU set-up, so a new one uses the CPU unless the options ask for {@code cuda}. */
    public static Study plan(Path path, Map<String, String> options) {
        return plan(path, options, () -> ResolvedDevice.cpu(null));
    }

    /**
     * Returns the study in a folder, whose settings the options must match, or plans a new one. Nothing is written. If
     * the models may include files, {@link #withModules} must follow.
     *
     * @param auto resolves the device {@code auto}. Only a new study calls it, so a study keeps its device wherever it
     *     is resumed.
     */
    public static Study plan(Path path, Map<String, String> options, Supplier<ResolvedDevice> auto) {
        if (!StudyFolder.isStudy(path)) {
            OutputPaths.requireVacant(path);
            BenchmarkSpec spec = BenchmarkSpec.DEFAULT.with(options);
            return new Study(
                    new StudyFolder(AtomicFiles.canonical(path)),
                    BenchmarkSpec.deviceChoice(options) == DeviceChoice.AUTO ? spec.withDevice(auto.get()) : spec);
        }
        Study study = open(path);
        Map<String, String> requested = study.spec.with(options).settings();
        List<String> changes = study.spec.settings().entrySet().stream()
                .filter(stored -> !stored.getValue().equals(requested.get(stored.getKey())))
                .map(stored -> "%s is %s there, not %s"
                        .formatted(stored.getKey(), stored.getValue(), requested.get(stored.getKey())))
                .toList();
        if (!changes.isEmpty()) {
            throw new UserException(
                    "%s holds another study: %s. Leave that out to go on with it, or choose another folder."
                            .formatted(path, String.join("; ", changes)));
        }
        return study;
    }

    /**
     * Checks the user's modules of a new study, or makes sure that an existing study's copies may be run.
     *
     * @param options the options that the study was planned with
     * @param consent whether the user agrees to run the modules
     */
    public Study withModules(Map<String, String> options, boolean consent) {
        String models = options.getOrDefault("models", "");
        if (!StudyFolder.isStudy(path())) {
            ModuleFiles checked = ModuleFiles.check(this, models, consent);
            return new Study(
                    folder, spec.withModules(List.copyOf(checked.files().keySet())), checked);
        }
        ModuleFiles.requireUnchanged(this, models);
        spec.modules().stream()
                .map(module -> new ModuleFile(
                        module.copyIn(path()), module.description().name()))
                .distinct()
                .forEach(file -> file.requireTrusted(consent));
        return this;
    }

    /** Returns the user's module that a training is of, or nothing if it is of one of our networks. */
    Optional<StudyModule> module(BenchmarkJob.Training run) {
        Optional<StudyModule> found =
                spec.modules().stream().filter(module -> module.isFor(run)).findFirst();
        if (found.isEmpty() && ModuleDescription.isName(run.model())) {
            throw AtomicFiles.damaged(folder.manifest(), "it has no file for " + run.name());
        }
        return found;
    }

    /** Returns the number of cases that a task's networks train on, even before its simulation. */
    int trainingCases(SimulatedTask task) {
        List<Conditions> cases = spec.quality() == null
                ? Dataset.open(dataset(task)).cases()
                : task.cases().table();
        return Split.standard(task, cases).train().size();
    }

    public Path path() {
        return folder.path();
    }

    /**
     * Creates the study's folder, unless it exists. Throws if a different study has taken the folder since this one was
     * planned.
     */
    public void create() {
        if (!StudyFolder.isStudy(path()) || !open(path()).spec.settings().equals(spec.settings())) {
            OutputPaths.createFolder(path(), temporary -> {
                newModules.copyTo(temporary);
                Json.write(new StudyFolder(temporary).manifest(), spec);
            });
        }
    }

    public Path dataset(SimulatedTask task) {
        return spec.quality() != null
                ? jobFolder(new BenchmarkJob.Simulation(task))
                : Installation.sampleData()
                        .orElseThrow(() -> new UserException(
                                "The sample data is not beside the program; reinstall it, or use --full."))
                        .resolve(task.name());
    }

    public Path jobFolder(BenchmarkJob benchmarkJob) {
        return folder.subfolder(benchmarkJob instanceof BenchmarkJob.Simulation ? FolderKind.DATASET : FolderKind.RUN)
                .resolve(benchmarkJob.name());
    }

    /** Returns a job's status, or empty if it has not started. A job whose folder cannot be read counts as failed. */
    public Optional<JobStatus> status(BenchmarkJob benchmarkJob) {
        return Batch.status(jobFolder(benchmarkJob));
    }

    public boolean hasState(BenchmarkJob benchmarkJob, JobState state) {
        return status(benchmarkJob).filter(status -> status.state() == state).isPresent();
    }

    public List<BenchmarkJob> unfinishedJobs() {
        return spec.jobs().stream()
                .filter(benchmarkJob -> !hasState(benchmarkJob, JobState.DONE))
                .toList();
    }

    /** Returns the simulation that a job must wait for, if there is one. */
    public Optional<BenchmarkJob> prerequisite(BenchmarkJob benchmarkJob) {
        return Optional.<BenchmarkJob>of(new BenchmarkJob.Simulation(benchmarkJob.task()))
                .filter(simulation -> spec.quality() != null && !simulation.equals(benchmarkJob));
    }

    /** Returns the distinct reasons why trainings that were meant for a GPU ran on the CPU. */
    public List<String> cpuFallbackReasons() {
        return spec.jobs().stream()
                .filter(benchmarkJob -> spec.device() == Device.CUDA
                        && benchmarkJob instanceof BenchmarkJob.Training
                        && hasState(benchmarkJob, JobState.DONE))
                .flatMap(benchmarkJob ->
                        Run.open(jobFolder(benchmarkJob)).manifest().compute().fallbackReason().stream())
                .distinct()
                .toList();
    }

    public TrainingPlan planRun(BenchmarkJob.Training run, ResolvedDevice target) {
        ModelType model = module(run)
                .<ModelType>map(module -> new UserModule(module.copyIn(path()), module.description()))
                .orElseGet(() -> Models.named(run.model()));
        return TrainingPlan.of(Dataset.open(dataset(run.task())), model, run.options(spec), ignored -> target);
    }

    public BatchDevice device() {
        return new BatchDevice(spec.device(), spec.deviceReason(), spec.threads());
    }

    /** Creates a job's folder, unless it exists. It must be called on the machine that will run the job. */
    public Job prepare(BenchmarkJob benchmarkJob) {
        Path jobFolder = jobFolder(benchmarkJob);
        if (Files.notExists(jobFolder)) {
            if (benchmarkJob instanceof BenchmarkJob.Training run) {
                planRun(run, device().inWorker()).create(jobFolder, false);
            } else {
                SimulationJob.plan(
                        jobFolder,
                        benchmarkJob.task(),
                        benchmarkJob.task().cases().table(),
                        new SolverOptions(Objects.requireNonNull(spec.quality()), SolverOptions.DEFAULT.order(), 0),
                        Hardware.cores());
            }
        }
        Job job = new Job(jobFolder);
        job.clearRequests();
        return job;
    }
}
