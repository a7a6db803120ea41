package transportbench.refine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Conditions;
import transportbench.io.AtomicFiles;
import transportbench.job.SimulationJob;
import transportbench.model.FittedModel;
import transportbench.model.ModelType;
import transportbench.model.zoo.Models;
import transportbench.run.GpuMemoryEstimate;
import transportbench.run.Run;
import transportbench.run.RunManifest;
import transportbench.run.TrainingPlan;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.SimulatedTask;
import transportbench.task.Split;
import transportbench.tensor.device.Hardware;

/**
 * Adds cases to a copy of a run's dataset, and trains the run's model again with them. The new run keeps the test cases
 * of the old one, so their errors can be compared.
 */
public record Refinement(Run run, Dataset dataset, DatasetProvenance.Simulated origin) {

    /** Throws unless the run is one of our models, on simulated data. */
    public static Refinement of(Run run) {
        Dataset dataset = run.dataset();
        if (!(dataset.origin() instanceof DatasetProvenance.Simulated origin)) {
            throw new UserException("%s was %s, so there is no solver to add cases with."
                    .formatted(dataset.folder(), dataset.origin().describe(dataset.task())));
        }
        dataset.requirePresentSolver();
        if (!run.kind().trainedHere()
                || run.kind().holdsUserCode()
                || run.manifest().split().test().isEmpty()) {
            throw new UserException(run.folder()
                    + " is a sweep's trial or not one of this program's models, so it cannot be trained again here.");
        }
        return new Refinement(run, dataset, origin);
    }

    /** Creates the larger dataset, in which only the new cases are left for a worker to simulate. */
    public Dataset planDataset(Path folder, List<Conditions> added) {
        SimulatedTask task = SimulatedTask.require(dataset.task());
        SimulationJob.check(task, added, origin.options());
        return Dataset.create(
                folder,
                dataset.task(),
                dataset.grid(),
                DatasetProvenance.Simulated.by(task, origin.options(), Hardware.cores()),
                Stream.concat(dataset.cases().stream(), added.stream()).toList(),
                copy -> IntStream.range(0, dataset.size()).forEach(index -> {
                    AtomicFiles.createParents(copy.file(index));
                    AtomicFiles.write(
                            copy.file(index), file -> Files.write(file, AtomicFiles.read(dataset.file(index))));
                }));
    }

    /** Returns whether a dataset is this one with further cases. */
    public boolean isExtendedBy(Dataset larger) {
        return larger.size() > dataset.size()
                && larger.cases().subList(0, dataset.size()).equals(dataset.cases());
    }

    /** Creates the new run on the finished dataset, with the old one's settings and the new cases among its training cases. */
    public Run planRun(Dataset larger, Path folder, Function<DeviceChoice, ResolvedDevice> devices) {
        larger.requireComplete();
        RunManifest old = run.manifest();
        Split split = new Split(
                Stream.concat(
                                old.split().train().stream(),
                                IntStream.range(dataset.size(), larger.size()).boxed())
                        .toList(),
                old.split().validation(),
                old.split().test());
        ModelType model = Models.named(old.model());
        DeviceConfig device = model instanceof FittedModel
                ? DeviceConfig.BASELINE
                : DeviceConfig.of(
                        TrainingOptions.NONE.with(
                                TrainingOption.PRECISION, old.compute().precision()),
                        devices.apply(DeviceChoice.AUTO),
                        GpuMemoryEstimate.activationsPerCase(old),
                        old.protocol().batch());
        return new TrainingPlan(larger, model, split, old.protocol(), old.seed(), old.sizes(), old.parameters(), device)
                .create(folder, false);
    }
}
