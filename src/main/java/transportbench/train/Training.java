package transportbench.train;

import java.util.List;
import java.util.Map;
import transportbench.base.Lists;
import transportbench.base.Monitor;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.io.Dataset;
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
        RunManifest manifest = run.manifest();
        Torch.useThreads(manifest.compute().threads());
        Dataset dataset = run.dataset();
        Model model = Models.named(manifest.model());
        if (model instanceof Baseline baseline) {
            monitor.report(0, 1, "fitting");
            long start = System.nanoTime();
            Design design = fit(baseline, manifest, dataset);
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
        try (Stepper stepper = new Stepper(manifest, run.program(), state, dataset::read)) {
            return new Loop(run, stepper, Course.from(state), monitor).run();
        } catch (RuntimeException e) {
            if (Torch.isOutOfMemory(e)) {
                throw new UserException(
                        "The training ran out of %s memory with %s at once; go on with fewer by the command 'resume %s --chunk N', or train with a smaller budget."
                                .formatted(
                                        Names.of(manifest.compute().device()),
                                        Numbers.counted(manifest.compute().chunk(), "case"),
                                        run.folder()),
                        e);
            }
            throw e;
        }
    }

    /** A baseline fitted on a run's training cases, in that run's normalised space. */
    public static Design fit(Baseline baseline, RunManifest like, Dataset dataset) {
        Encoder encoder = like.asBaseline(baseline, 0, 0).encoder();
        List<Encoder.Encoded> training =
                Lists.lazily(like.split().train(), index -> encoder.encode(dataset.read(index)));
        return Design.of(encoder.signature(), inputs -> baseline.fit(inputs, training));
    }
}
