package transportbench.study;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import transportbench.analysis.Conservation;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Inspection;
import transportbench.analysis.inspect.Inspector;
import transportbench.base.Lists;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.model.Baseline;
import transportbench.model.Design;
import transportbench.model.Learned;
import transportbench.model.Surrogate;
import transportbench.train.Run;
import transportbench.train.RunManifest;
import transportbench.train.Training;

/**
 * A model's scores on its test cases.
 *
 * @param folder null for a baseline that was fitted only to stand beside some runs
 * @param residual the mean of {@link Conservation}'s error over the audited cases; NaN if none has a cell to take it in
 * @param predictionSeconds the median time to predict one case, on this machine's CPU
 */
public record Evaluation(
        @Nullable Path folder,
        RunManifest manifest,
        Scores test,
        Audit audit,
        double residual,
        double predictionSeconds) {
    /** Scores a run on its own dataset. */
    public static Evaluation of(Run run, Dataset dataset) {
        try (Surrogate surrogate = run.load()) {
            return of(run.folder(), run.manifest(), surrogate, dataset);
        }
    }

    /** Fits a baseline on the training cases of a run, and scores it as that run is scored. */
    static Evaluation of(Baseline baseline, RunManifest like, Dataset dataset) {
        long start = System.nanoTime();
        RunManifest planned = like.asBaseline(baseline, dataset);
        Design design = Training.fit(baseline, planned, dataset::read);
        RunManifest manifest = planned.fitted(design.graph().parameterCount(), (System.nanoTime() - start) / 1e9);
        try (Surrogate surrogate = new Learned(
                manifest.encoder(),
                manifest.tiling(),
                design.program(),
                design.graph().initialWeights(0),
                Optional.empty())) {
            return of(null, manifest, surrogate, dataset);
        }
    }

    private static Evaluation of(@Nullable Path folder, RunManifest manifest, Surrogate surrogate, Dataset dataset) {
        List<Integer> tests = manifest.split().test();
        Map<Conditions, Integer> audited = Lists.spread(tests, Math.min(tests.size(), Audit.MOST_CASES)).stream()
                .collect(Collectors.toMap(dataset.cases()::get, index -> index, (first, twin) -> first));
        Map<Integer, Inspection> inspections = new TreeMap<>();
        List<Long> nanos = new ArrayList<>();
        List<Double> residuals = new ArrayList<>();
        Scores scores = Scores.of(manifest.normaliser(), tests.stream().map(dataset::read), reference -> {
            long start = System.nanoTime();
            FlowCase prediction = surrogate.predict(reference);
            nanos.add(System.nanoTime() - start);
            Optional.ofNullable(audited.get(reference.conditions())).ifPresent(index -> {
                inspections.put(index, new Inspector(dataset.task(), reference).inspect(prediction));
                residuals.add(new Conservation(dataset.task(), reference).error(prediction));
            });
            return prediction;
        });
        Collections.sort(nanos);
        return new Evaluation(
                folder,
                manifest,
                scores,
                Audit.of(inspections),
                residuals.stream()
                        .mapToDouble(each -> each)
                        .filter(each -> !Double.isNaN(each))
                        .average()
                        .orElse(Double.NaN),
                nanos.get(nanos.size() / 2) / 1e9);
    }
}
