package transportbench.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.analysis.Scores;
import transportbench.analysis.loads.WallFunction;
import transportbench.base.Cache;
import transportbench.base.UserException;
import transportbench.dataset.CaseMasks;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.DistributionField;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.field.VelocityDistribution;
import transportbench.model.inference.Surrogate;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.uncertainty.Estimate;
import transportbench.model.uncertainty.Estimator;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.task.scaling.PaperNormaliser;

/** Builds comparisons, and caches recent cases, models and predictions. The class is not thread-safe. */
public final class ComparisonService implements AutoCloseable {
    private static final int CACHED_CASES = 64;
    private static final int CACHED_PREDICTIONS = 96;

    private record CaseKey(Dataset dataset, int index) {}

    private record LoadedModel(Surrogate surrogate, List<EpochRecord> history, Optional<Calibration> calibration) {}

    private record PredictionKey(Run run, Conditions conditions, boolean solved) {}

    private record EstimateKey(PredictionKey prediction, boolean withWall) {}

    private record WallKey(Dataset dataset, List<Integer> training) {}

    private record ScoredFlow(FlowCase flow, Optional<Scores> scores) {}

    private final Cache<CaseKey, FlowCase> cases = new Cache<>(CACHED_CASES);
    private final Cache<PredictionKey, ScoredFlow> scoredFlows = new Cache<>(CACHED_PREDICTIONS);
    private final Cache<EstimateKey, Estimate> estimates = new Cache<>(CACHED_PREDICTIONS);
    private final Cache<WallKey, Optional<WallFunction>> wallFunctions = new Cache<>(Comparison.MAX_RUNS);
    private final Cache<Dataset, CaseMasks> masks = new Cache<>(2);
    private final Cache<Dataset, String> fingerprints = new Cache<>(Comparison.MAX_RUNS);
    /** The loaded models. A run that has saved new weights has a new manifest, and so is a new key. */
    private final Cache<Run, LoadedModel> models =
            new Cache<>(2 * Comparison.MAX_RUNS, loaded -> loaded.surrogate().close());

    /** Compares the runs, leaving out any that cannot predict and noting why. Throws if the case cannot be read. */
    public Comparison compare(ComparisonSpec spec) {
        return compare(spec, true);
    }

    /**
     * Compares the runs, optionally without checking their data.
     *
     * @param checkData whether to check that the runs were trained on exactly this dataset, and to give them
     *     wall loads. Both read all of it the first time.
     */
    public Comparison compare(ComparisonSpec spec, boolean checkData) {
        Dataset dataset = spec.dataset();
        FlowCase reference = reference(spec);
        Domain domain = spec.hasReference() ? reference.domain() : domain(dataset, spec.conditions());
        List<Comparison.Prediction> predictions = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Run run : spec.runs()) {
            try {
                if (checkData) {
                    run.requireSameDataset(dataset, fingerprints.get(dataset, Dataset::fingerprint));
                }
                models.removeIf(older -> older.folder().equals(run.folder()) && !older.equals(run));
                LoadedModel loaded = models.get(run, ComparisonService::load);
                PredictionKey predictionKey = new PredictionKey(run, spec.conditions(), spec.hasReference());
                ScoredFlow scored = scoredFlows.get(predictionKey, key -> {
                    FlowCase flow = loaded.surrogate().predictInParallel(key.conditions(), domain);
                    return new ScoredFlow(
                            flow,
                            Optional.of(reference)
                                    .filter(truth -> key.solved())
                                    .map(truth ->
                                            Scores.of(run.manifest().normaliser(), Stream.of(truth), unused -> flow)));
                });
                Estimate estimate = estimates.get(
                        new EstimateKey(predictionKey, checkData),
                        key -> new Estimator(
                                        dataset.task(),
                                        loaded.surrogate(),
                                        checkData ? wallFunction(run, dataset) : Optional.empty(),
                                        loaded.calibration())
                                .complete(scored.flow()));
                predictions.add(new Comparison.Prediction(
                        run, spec.label(run), spec.colour(run), estimate, scored.scores(), loaded.history()));
            } catch (UserException e) {
                problems.add(UserException.describe(e));
            }
        }
        List<PaperNormaliser> normalisers = predictions.stream()
                .map(prediction -> prediction.run().manifest().normaliser())
                .distinct()
                .toList();
        return new Comparison(
                spec,
                reference,
                predictions,
                problems.stream().distinct().toList(),
                normalisers.size() == 1 && spec.hasReference()
                        ? Scores.noiseFloor(normalisers.get(0), Stream.of(reference))
                        : Optional.empty());
    }

    private Optional<WallFunction> wallFunction(Run run, Dataset dataset) {
        return wallFunctions.get(
                new WallKey(dataset, run.manifest().split().train()), key -> run.wallFunction(dataset));
    }

    private Domain domain(Dataset dataset, Conditions conditions) {
        if (!dataset.task().inputs().isEmpty()) {
            throw new UserException(
                    "The models need input fields, which only the dataset's own cases have. Choose a case, or use 'predict --inputs FILE'.");
        }
        return masks.get(dataset, CaseMasks::of)
                .domain(dataset.task(), dataset.grid(), conditions)
                .orElseThrow(() -> new UserException(
                        "The body differs between the cases, and none shows it at %s. Choose a case's values, or use 'predict --mask FILE'."
                                .formatted(dataset.task().cases().describe(conditions))));
    }

    private FlowCase reference(ComparisonSpec spec) {
        Optional<WhatIf> whatIf = Optional.ofNullable(spec.whatIf());
        whatIf.ifPresent(other -> spec.dataset().task().cases().check(other.conditions()));
        CaseKey caseKey = whatIf.map(WhatIf::solved)
                .map(solved -> new CaseKey(solved, solved.cases().indexOf(spec.conditions())))
                .orElse(new CaseKey(spec.dataset(), spec.index()));
        FlowCase flow = read(caseKey);
        Map<Integer, VelocityDistribution> samples = new LinkedHashMap<>(flow.samples());
        spec.samples().stream()
                .filter(spec::isSampledBy)
                .forEach(other ->
                        samples.putAll(read(new CaseKey(other, other.cases().indexOf(spec.conditions())))
                                .samples()));
        return samples.isEmpty() ? flow : flow.with(new DistributionField.Samples(samples));
    }

    private FlowCase read(CaseKey caseKey) {
        return cases.get(caseKey, unused -> caseKey.dataset().read(caseKey.index()));
    }

    private static LoadedModel load(Run run) {
        List<EpochRecord> history = run.history();
        Optional<Calibration> calibration = run.calibration();
        return new LoadedModel(run.load(), history, calibration);
    }

    @Override
    public void close() {
        models.close();
    }
}
