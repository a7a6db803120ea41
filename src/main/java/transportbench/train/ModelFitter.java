package transportbench.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Lists;
import transportbench.base.ProgressMonitor;
import transportbench.field.FlowCase;
import transportbench.model.BuiltNetwork;
import transportbench.model.CaseEncoder;
import transportbench.model.FittedModel;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TrainedSurrogate;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.uncertainty.Estimator;
import transportbench.model.zoo.Warp;
import transportbench.run.Run;
import transportbench.run.RunManifest;
import transportbench.run.TrainingProgress;
import transportbench.task.Split;
import transportbench.tensor.graph.Weights;
import transportbench.tensor.runtime.Safetensors;

/** Fits a {@link FittedModel}, and calibrates the error bars of one that has a spread of its own. */
public final class ModelFitter {
    private static final int FOLDS = 5;

    /** With fewer training cases, the held-out errors would say too little, and a run gets no error bars. */
    public static final int MIN_CALIBRATION_CASES = 8;

    /** The most cases that are held out in each fold, which limits the memory. */
    private static final int MAX_HELD_OUT = 20;

    private ModelFitter() {}

    /** Returns true if the run finished, and false if it stopped on request. It then starts again when it is resumed. */
    static boolean run(
            Run run,
            FittedModel model,
            IntFunction<FlowCase> cases,
            List<List<Integer>> duplicates,
            ProgressMonitor monitor) {
        long start = System.nanoTime();
        RunManifest manifest = run.manifest();
        boolean calibrated = model instanceof Warp && manifest.split().train().size() >= MIN_CALIBRATION_CASES;
        int folds = calibrated ? FOLDS : 0;
        List<Calibration.HeldOut> heldOut = new ArrayList<>();
        for (int fold = 0; fold < folds; fold++) {
            if (monitor.stopRequested()) {
                return false;
            }
            monitor.report(fold, folds + 1, "calibrating");
            heldOut.addAll(crossValidate(run, model, cases, manifest.split().fold(fold, FOLDS, duplicates)));
        }
        monitor.report(folds, folds + 1, "fitting");
        BuiltNetwork network = fit(model, manifest, cases);
        if (calibrated) {
            run.writeCalibration(Calibration.fit(run.task(), heldOut));
        }
        run.writeProgram(network.program());
        run.publish(
                network.builder().initialWeights(0),
                List.of(),
                new TrainingProgress(true, 0, 0, (System.nanoTime() - start) / 1e9));
        return true;
    }

    /** Fits a model to the manifest's training cases, which {@code cases} supplies by index. */
    public static BuiltNetwork fit(FittedModel model, RunManifest manifest, IntFunction<FlowCase> cases) {
        return fit(model, manifest.encoder(), Lists.lazyMap(manifest.split().train(), cases::apply));
    }

    private static BuiltNetwork fit(FittedModel model, CaseEncoder encoder, List<FlowCase> training) {
        return BuiltNetwork.of(
                encoder.layout(), inputs -> model.fit(inputs, encoder, Lists.lazyMap(training, encoder::encode)));
    }

    /** Fits the model and the wall function without one fold of the training cases, and estimates those. */
    private static List<Calibration.HeldOut> crossValidate(
            Run run, FittedModel model, IntFunction<FlowCase> cases, Split split) {
        RunManifest manifest = run.manifest();
        if (split.train().isEmpty()) {
            return List.of();
        }
        List<FlowCase> training = Lists.lazyMap(split.train(), cases::apply);
        BuiltNetwork network = fit(model, manifest.encoder(), training);
        Weights weights = network.builder().initialWeights(0);
        try (Surrogate surrogate = new TrainedSurrogate(
                manifest.encoder(),
                manifest.tiling(),
                network.program(),
                manifest.compact() ? Safetensors.withFloat16Parameters(weights) : weights,
                run.basis())) {
            Estimator estimator =
                    new Estimator(run.task(), surrogate, WallFunction.fit(run.task(), training), Optional.empty());
            return Lists.evenlySpaced(
                            split.test(), Math.min(MAX_HELD_OUT, split.test().size()))
                    .stream()
                    .map(cases::apply)
                    .map(reference -> new Calibration.HeldOut(
                            reference, estimator.estimate(reference.conditions(), reference.domain())))
                    .toList();
        }
    }
}
