package transportbench.train;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import transportbench.base.Lists;
import transportbench.base.Monitor;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.model.Architecture;
import transportbench.model.Baseline;
import transportbench.model.Design;
import transportbench.model.Encoder;
import transportbench.model.Model;
import transportbench.model.Models;
import transportbench.tensor.Array;
import transportbench.tensor.Torch;

/** Carries out a planned run, from wherever it stands. */
public final class Training {
    private Training() {}

    /** Returns whether it finished; if not, it stopped on request and can go on later. */
    public static boolean carryOut(Run run, Monitor monitor) {
        Torch.useThreads(run.manifest().compute().threads());
        return Examples.of(run, run.dataset(), monitor)
                .map(examples -> learn(run, examples, monitor))
                .orElse(false);
    }

    private static boolean learn(Run run, IntFunction<FlowCase> examples, Monitor monitor) {
        RunManifest manifest = run.manifest();
        Model model = Models.named(manifest.model());
        if (model instanceof Baseline baseline) {
            monitor.report(0, 1, "fitting");
            long start = System.nanoTime();
            Design design = fit(baseline, manifest, examples);
            run.writeProgram(design.program());
            run.publish(
                    design.graph().initialWeights(0),
                    List.of(),
                    new Outcome(true, 0, 0, (System.nanoTime() - start) / 1e9));
            return true;
        }
        Map<String, Array> state = run.state().orElseGet(() -> {
            Design design = ((Architecture) model).design(manifest.encoder().signature(), manifest.sizes());
            run.writeProgram(design.program());
            return design.graph().initialWeights(manifest.seed()).named();
        });
        monitor.report(manifest.outcome().epochs(), manifest.protocol().epochs(), Monitor.PREPARING + "the cases");
        try (Stepper stepper = new Stepper(manifest, run.program(), state, examples)) {
            return new Loop(run, stepper, Course.from(state), monitor).run();
        } catch (RuntimeException e) {
            if (Torch.isOutOfMemory(e)) {
                throw outOfMemory(run, chunk -> fits(run, state, examples, chunk), e);
            }
            throw e;
        }
    }

    /** Halves the chunk until it fits, so that the remedy has been tried. */
    static UserException outOfMemory(Run run, IntPredicate fits, RuntimeException cause) {
        Compute compute = run.manifest().compute();
        int used = Math.min(compute.chunk(), run.manifest().protocol().batch());
        String remedy = IntStream.iterate(used / 2, chunk -> chunk > 0, chunk -> chunk / 2)
                .filter(fits)
                .mapToObj(
                        chunk -> "it fits with %d, at the same gradient: go on by the command 'resume %s --chunk %1$d'"
                                .formatted(chunk, run.folder()))
                .findFirst()
                .orElse("not even one fits now, so free some memory and resume it, or train with a smaller budget");
        return new UserException(
                "The training ran out of %s memory with %s at once; %s."
                        .formatted(Names.of(compute.device()), Numbers.counted(used, "case"), remedy),
                cause);
    }

    private static boolean fits(Run run, Map<String, Array> state, IntFunction<FlowCase> examples, int chunk) {
        RunManifest manifest = run.manifest();
        try (Stepper stepper = new Stepper(manifest, run.program(), state, examples, chunk, Stepper.room(manifest))) {
            stepper.step(0);
            stepper.endEpoch();
            return true;
        } catch (RuntimeException e) {
            if (Torch.isOutOfMemory(e)) {
                return false;
            }
            throw e;
        }
    }

    /** A baseline fitted as its manifest says, on cases by their indices. */
    public static Design fit(Baseline baseline, RunManifest manifest, IntFunction<FlowCase> examples) {
        Encoder encoder = manifest.encoder();
        List<Encoder.Encoded> training =
                Lists.lazily(manifest.split().train(), index -> encoder.encode(examples.apply(index)));
        return Design.of(encoder.signature(), inputs -> baseline.fit(inputs, training));
    }
}
