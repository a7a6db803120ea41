package transportbench.train;

import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.model.Architecture;
import transportbench.model.BuiltNetwork;
import transportbench.model.FittedModel;
import transportbench.model.ModuleDescription;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.RunKind;
import transportbench.run.RunManifest;
import transportbench.run.config.DeviceConfig;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Precision;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.Weights;
import transportbench.tensor.runtime.ModuleSession;
import transportbench.tensor.runtime.Torch;

/** Trains a planned run, from the start or from its last checkpoint. */
public final class Trainer {
    private Trainer() {}

    /** Returns true if the run finished, and false if it stopped on request and can be resumed. */
    public static boolean run(Run run, ProgressMonitor monitor) {
        Torch.setNumThreads(run.manifest().compute().threads());
        Dataset dataset = run.dataset();
        return TrainingData.of(run, dataset, monitor)
                .map(cases -> train(run, dataset, cases, monitor))
                .orElse(false);
    }

    private static boolean train(Run run, Dataset dataset, IntFunction<FlowCase> cases, ProgressMonitor monitor) {
        RunManifest manifest = run.manifest();
        if (manifest.module() == null && Models.named(manifest.model()) instanceof FittedModel model) {
            return ModelFitter.run(run, model, cases, dataset.duplicates(), monitor);
        }
        Map<String, HostTensor> checkpoint =
                run.readCheckpoint().orElseGet(() -> start(run).named());
        monitor.report(
                manifest.outcome().epochs(), manifest.protocol().epochs(), ProgressMonitor.PREPARING + "the cases");
        try (StepScheduler scheduler = new StepScheduler(manifest, run.program(), checkpoint, cases)) {
            return new TrainingLoop(run, scheduler, TrainingState.from(checkpoint), monitor).run();
        } catch (RuntimeException e) {
            if (Torch.isOutOfMemory(e)) {
                throw outOfMemory(run, chunk -> fitsInMemory(run, checkpoint, cases, chunk), e);
            }
            if (manifest.module() != null && e instanceof IllegalArgumentException) {
                throw new UserException(
                        "%s fails in training on the %s (%s); correct the module, and train again."
                                .formatted(
                                        manifest.model(),
                                        manifest.compute().device() == Device.CUDA ? "GPU" : "CPU",
                                        e.getMessage()),
                        e);
            }
            throw e;
        }
    }

    /** Returns the starting weights, which a module's file holds. For one of our networks, it also stores the program. */
    private static Weights start(Run run) {
        RunManifest manifest = run.manifest();
        if (run.kind() instanceof RunKind.TrainedModule module) {
            try (ModuleSession session = new ModuleSession(module.read(run), Precision.FLOAT32)) {
                return session.initialWeights();
            }
        }
        BuiltNetwork network = ((Architecture) Models.named(manifest.model()))
                .build(manifest.encoder().layout(), manifest.sizes());
        run.writeProgram(network.program());
        return network.builder().initialWeights(manifest.seed());
    }

    /** Builds the out-of-memory error, which recommends the first halved micro-batch size that fits in a trial. */
    static UserException outOfMemory(Run run, IntPredicate fits, RuntimeException cause) {
        DeviceConfig deviceConfig = run.manifest().compute();
        int used = Math.min(deviceConfig.chunk(), run.manifest().protocol().batch());
        ModuleDescription module = run.manifest().module();
        String effect = module != null && module.batchStatistics()
                ? "which changes the batch's statistics"
                : "at the same gradient";
        String remedy = IntStream.iterate(used / 2, chunk -> chunk > 0, chunk -> chunk / 2)
                .filter(fits)
                .mapToObj(chunk -> "it fits with %d, %s: go on by the command 'resume %s --chunk %1$d'"
                        .formatted(chunk, effect, run.folder()))
                .findFirst()
                .orElse("not even one fits now, so free some memory and resume it, or train with a smaller budget");
        return new UserException(
                "The training ran out of %s memory with %s at once; %s."
                        .formatted(EnumNames.of(deviceConfig.device()), Numbers.countWithNoun(used, "case"), remedy),
                cause);
    }

    private static boolean fitsInMemory(
            Run run, Map<String, HostTensor> checkpoint, IntFunction<FlowCase> cases, int chunk) {
        RunManifest manifest = run.manifest();
        try (StepScheduler scheduler = new StepScheduler(
                manifest, run.program(), checkpoint, cases, chunk, StepScheduler.residentByteLimit(manifest))) {
            scheduler.step(0);
            scheduler.endEpoch();
            return true;
        } catch (RuntimeException e) {
            if (Torch.isOutOfMemory(e)) {
                return false;
            }
            throw e;
        }
    }
}
