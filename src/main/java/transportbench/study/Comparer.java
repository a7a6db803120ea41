package transportbench.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.analysis.Scores;
import transportbench.base.Cache;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.model.Surrogate;
import transportbench.task.Normaliser;
import transportbench.train.Epoch;
import transportbench.train.Run;

/** Makes comparisons, keeping the latest cases and loaded models for the next one. For one thread. */
public final class Comparer implements AutoCloseable {
    private static final int CASES = 128;

    private record Place(Dataset dataset, int index) {}

    private record Loaded(Surrogate surrogate, List<Epoch> history) {}

    private final Cache<Place, FlowCase> cases = new Cache<>(CASES);
    private final Cache<Dataset, String> fingerprints = new Cache<>(Comparison.MOST_RUNS);
    /** A run that has saved new weights has a new manifest, and so is a new key. */
    private final Cache<Run, Loaded> models =
            new Cache<>(2 * Comparison.MOST_RUNS, loaded -> loaded.surrogate().close());

    /** A run that cannot predict is left out, with its reason; a case that cannot be read is an error. */
    public Comparison compare(Dataset dataset, int index, List<Run> runs) {
        if (runs.size() > Comparison.MOST_RUNS) {
            throw new UserException("A comparison holds at most %d runs, not %d; leave some out."
                    .formatted(Comparison.MOST_RUNS, runs.size()));
        }
        FlowCase reference = cases.get(new Place(dataset, index), place -> dataset.read(index));
        List<Comparison.Prediction> predictions = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Run run : runs) {
            try {
                run.requireData(dataset.folder(), fingerprints.get(dataset, Dataset::fingerprint));
                models.removeIf(older -> older.folder().equals(run.folder()) && !older.equals(run));
                Loaded loaded = models.get(run, Comparer::load);
                FlowCase flow = loaded.surrogate().predict(reference);
                Scores scores = Scores.of(run.manifest().normaliser(), Stream.of(reference), same -> flow);
                predictions.add(new Comparison.Prediction(run, flow, scores, loaded.history()));
            } catch (UserException e) {
                problems.add(UserException.describe(e));
            }
        }
        List<Normaliser> spaces = predictions.stream()
                .map(each -> each.run().manifest().normaliser())
                .distinct()
                .toList();
        return new Comparison(
                dataset,
                index,
                reference,
                predictions,
                problems.stream().distinct().toList(),
                spaces.size() == 1 ? Scores.floor(spaces.get(0), Stream.of(reference)) : Optional.empty());
    }

    private static Loaded load(Run run) {
        List<Epoch> history = run.history();
        return new Loaded(run.load(), history);
    }

    @Override
    public void close() {
        models.close();
    }
}
