package transportbench.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import transportbench.analysis.ConservationError;
import transportbench.analysis.PhysicalError;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Inspection;
import transportbench.analysis.inspect.Inspector;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Lists;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.evaluation.loads.EstimateScores;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.model.Baseline;
import transportbench.model.BuiltNetwork;
import transportbench.model.inference.Surrogate;
import transportbench.model.inference.TrainedSurrogate;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.uncertainty.Estimator;
import transportbench.run.Run;
import transportbench.run.RunManifest;
import transportbench.task.scaling.FieldTransform;
import transportbench.task.scaling.PhysicalScaling;
import transportbench.tensor.device.Hardware;
import transportbench.train.ModelFitter;

/**
 * A model's scores on its test cases.
 *
 * @param folder the run's folder; null for a baseline that was fitted only for comparison
 * @param cases the physical error on each test case
 * @param inspectionSummary the artifacts that the inspector found in up to {@link InspectionSummary#MAX_CASES} test
 *     cases
 * @param residual the mean {@link ConservationError} over the inspected cases; NaN if it is defined in none of them
 * @param predictionSeconds the median time to predict one case, on one thread
 * @param timedOn the processor on which that time was measured
 */
public record Evaluation(
        @Nullable Path folder,
        RunManifest manifest,
        Scores test,
        TestCaseErrors cases,
        InspectionSummary inspectionSummary,
        double residual,
        EstimateScores estimates,
        double predictionSeconds,
        String timedOn) {
    private static final int MAX_RETIMED_CASES = 5;

    /** The part of an evaluation that is stored in a score file. */
    record StoredScores(
            long parameters,
            double trainingSeconds,
            Scores test,
            TestCaseErrors cases,
            InspectionSummary audit,
            double residual,
            EstimateScores estimates,
            double predictionSeconds,
            String timedOn) {
        Evaluation toEvaluation(@Nullable Path folder, RunManifest manifest) {
            return new Evaluation(
                    folder, manifest, test, cases, audit, residual, estimates, predictionSeconds, timedOn);
        }
    }

    /** A baseline that was fitted in memory. The caller closes its surrogate. */
    public record FittedBaseline(RunManifest manifest, Surrogate surrogate) {}

    /** Scores a run on its own dataset, ignoring any cached scores. */
    public static Evaluation of(Run run, Dataset dataset) {
        return of(run, dataset, ProgressMonitor.NONE);
    }

    static Evaluation of(Run run, Dataset dataset, ProgressMonitor monitor) {
        try (Surrogate surrogate = run.load()) {
            return of(run.folder(), run.manifest(), surrogate, run.calibration(), dataset, monitor);
        }
    }

    /** Fits a baseline on the training cases of a run, and scores it as that run is scored. */
    static Evaluation of(Baseline baseline, RunManifest template, Dataset dataset, ProgressMonitor monitor) {
        FittedBaseline fitted = fit(baseline, template, dataset, monitor);
        try (Surrogate surrogate = fitted.surrogate()) {
            return of(null, fitted.manifest(), surrogate, Optional.empty(), dataset, monitor);
        }
    }

    /** Fits a baseline with the training cases and normalisation of the given run. */
    public static FittedBaseline fit(
            Baseline baseline, RunManifest template, Dataset dataset, ProgressMonitor monitor) {
        long start = System.nanoTime();
        IntFunction<FlowCase> cases = caseReader(dataset, monitor);
        List<FieldTransform> scaling = template.physicalScaling().isEmpty()
                ? PhysicalScaling.fit(
                        dataset.task(), template.split().train().stream().map(cases::apply))
                : template.physicalScaling();
        BuiltNetwork network = ModelFitter.fit(baseline, template.asBaseline(baseline, scaling, 0, 0), cases);
        RunManifest manifest = template.asBaseline(
                baseline, scaling, network.builder().parameterCount(), (System.nanoTime() - start) / 1e9);
        return new FittedBaseline(
                manifest,
                new TrainedSurrogate(
                        manifest.encoder(),
                        manifest.tiling(),
                        network.program(),
                        network.builder().initialWeights(0),
                        Optional.empty()));
    }

    /** Returns a function that reads a case by its index, and throws once the monitor asks to stop. */
    static IntFunction<FlowCase> caseReader(Dataset dataset, ProgressMonitor monitor) {
        return index -> {
            monitor.throwIfStopped();
            return dataset.read(index);
        };
    }

    private static Evaluation of(
            @Nullable Path folder,
            RunManifest manifest,
            Surrogate surrogate,
            Optional<Calibration> calibration,
            Dataset dataset,
            ProgressMonitor monitor) {
        List<Integer> tests = manifest.split().test();
        Map<Conditions, Integer> inspected =
                Lists.evenlySpaced(tests, Math.min(tests.size(), InspectionSummary.MAX_CASES)).stream()
                        .collect(Collectors.toMap(dataset.cases()::get, index -> index, (first, duplicate) -> first));
        Map<Integer, Inspection> inspections = new TreeMap<>();
        Estimator estimator = new Estimator(
                dataset.task(),
                surrogate,
                WallFunction.fit(
                        dataset.task(), Lists.lazyMap(manifest.split().train(), caseReader(dataset, monitor)::apply)),
                calibration);
        List<EstimateScores> estimates = new ArrayList<>();
        List<Long> nanos = new ArrayList<>();
        List<Double> residuals = new ArrayList<>();
        List<PhysicalError> caseErrors = new ArrayList<>();
        Scores scores =
                Scores.of(manifest.normaliser(), tests.stream().map(caseReader(dataset, monitor)::apply), reference -> {
                    long start = System.nanoTime();
                    FlowCase prediction = surrogate.predict(reference);
                    nanos.add(System.nanoTime() - start);
                    estimates.add(EstimateScores.of(reference, estimator.complete(prediction)));
                    caseErrors.add(Scores.of(manifest.normaliser(), Stream.of(reference), same -> prediction)
                            .physical());
                    Optional.ofNullable(inspected.get(reference.conditions())).ifPresent(index -> {
                        inspections.put(index, new Inspector(dataset.task(), reference).inspect(prediction));
                        residuals.add(new ConservationError(dataset.task(), reference).error(prediction));
                    });
                    return prediction;
                });

        return new Evaluation(
                folder,
                manifest,
                scores,
                TestCaseErrors.of(tests, caseErrors),
                InspectionSummary.of(inspections),
                residuals.stream()
                        .mapToDouble(value -> value)
                        .filter(value -> !Double.isNaN(value))
                        .average()
                        .orElse(Double.NaN),
                EstimateScores.of(estimates),
                medianSeconds(nanos),
                Hardware.processor());
    }

    private static double medianSeconds(List<Long> nanos) {
        return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e9;
    }

    public boolean timedOnThisProcessor() {
        return timedOn.equals(Hardware.processor());
    }

    /**
     * Returns a run's time to predict one case on this machine, measuring it if the stored time is from another
     * processor.
     */
    public double predictionSecondsHere(Dataset dataset) {
        if (timedOnThisProcessor()) {
            return predictionSeconds;
        }
        List<Long> nanos = new ArrayList<>();
        try (Surrogate surrogate = new Run(Objects.requireNonNull(folder), manifest).load()) {
            manifest.split().test().stream()
                    .limit(MAX_RETIMED_CASES)
                    .map(dataset::read)
                    .forEach(reference -> {
                        long start = System.nanoTime();
                        surrogate.predict(reference);
                        nanos.add(System.nanoTime() - start);
                    });
        }
        return medianSeconds(nanos);
    }

    /** Returns this evaluation with its scores restricted to one field. */
    Evaluation restrictedTo(String field) {
        return new Evaluation(
                folder,
                manifest,
                test.only(field),
                cases.only(field),
                inspectionSummary,
                residual,
                estimates,
                predictionSeconds,
                timedOn);
    }

    StoredScores storedScores() {
        return new StoredScores(
                manifest.parameters(),
                manifest.outcome().seconds(),
                test,
                cases,
                inspectionSummary,
                residual,
                estimates,
                predictionSeconds,
                timedOn);
    }
}
