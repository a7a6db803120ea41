package transportbench.study;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import transportbench.analysis.Scores;
import transportbench.base.Cache;
import transportbench.io.Dataset;
import transportbench.train.Run;

/** Scores runs on every case of their dataset, a little at a time, and keeps the scores. For one thread. */
public final class Surveyor implements AutoCloseable {
    private final Comparer comparer = new Comparer();
    private final Cache<Run, Map<Integer, Scores>> scored = new Cache<>(8 * Comparison.MOST_RUNS);

    /** Scores at least one more case, test cases first, and goes on until {@code enough}. */
    public Survey survey(Subject subject, BooleanSupplier enough) {
        Map<Run, String> problems = new LinkedHashMap<>();
        work(subject, problems, enough);
        return new Survey(
                subject.dataset(),
                subject.runs().stream()
                        .filter(run -> !problems.containsKey(run))
                        .map(run -> new Survey.Errors(
                                run, subject.label(run), subject.colour(run), Map.copyOf(scores(run))))
                        .toList(),
                problems.values().stream().distinct().toList());
    }

    private void work(Subject subject, Map<Run, String> problems, BooleanSupplier enough) {
        List<Integer> all = IntStream.range(0, subject.dataset().size()).boxed().toList();
        for (boolean tests : new boolean[] {true, false}) {
            for (Run run : subject.runs()) {
                for (int index : tests ? run.manifest().split().test() : all) {
                    boolean wanted = !problems.containsKey(run)
                            && run.manifest().covers(index)
                            && !scores(run).containsKey(index);
                    if (wanted && score(subject.dataset(), index, run, problems) && enough.getAsBoolean()) {
                        return;
                    }
                }
            }
        }
    }

    /** Returns whether the run could predict. */
    private boolean score(Dataset dataset, int index, Run run, Map<Run, String> problems) {
        Comparison one = comparer.compare(new Subject(dataset, index, List.of(run)));
        one.problems().forEach(problem -> problems.put(run, problem));
        one.predictions().forEach(each -> scores(run).put(index, each.scores().orElseThrow()));
        return one.problems().isEmpty();
    }

    private Map<Integer, Scores> scores(Run run) {
        return scored.get(run, same -> new HashMap<>());
    }

    @Override
    public void close() {
        comparer.close();
    }
}
