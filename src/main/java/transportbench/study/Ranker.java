package transportbench.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.analysis.Scores;
import transportbench.base.Cache;
import transportbench.base.UserException;
import transportbench.io.Dataset;
import transportbench.model.Baseline;
import transportbench.model.Models;
import transportbench.model.Sizes;
import transportbench.task.Normaliser;
import transportbench.task.Split;
import transportbench.tensor.Precision;
import transportbench.train.Protocol;
import transportbench.train.Run;
import transportbench.train.RunManifest;

/** Sorts runs into leaderboards, keeping their scores for the next time. For one thread. */
public final class Ranker {
    private static final int KEPT = 256;

    /** What runs must share to be ranked together. */
    private record Footing(String fingerprint, Split split, Normaliser normaliser) {
        static Footing of(Run run) {
            RunManifest manifest = run.manifest();
            return new Footing(manifest.dataset().fingerprint(), manifest.split(), manifest.normaliser());
        }
    }

    /** What runs must share to count as seeds of one experiment. */
    private record Experiment(String model, Sizes sizes, Protocol protocol, Precision precision, int epochsDone) {
        static Experiment of(RunManifest run) {
            return new Experiment(
                    run.model(),
                    run.sizes(),
                    run.protocol(),
                    run.compute().precision(),
                    run.outcome().epochs());
        }
    }

    private final Cache<Run, Evaluation> scored = new Cache<>(KEPT);
    private final Cache<Footing, List<Evaluation>> baselines = new Cache<>(KEPT);
    private final Cache<Footing, Optional<Scores>> floors = new Cache<>(KEPT);

    /**
     * One leaderboard for each footing among the runs, with the baselines in each. A run that cannot be scored goes to
     * {@code failed}.
     */
    public List<Leaderboard> rank(List<Run> runs, Consumer<UserException> failed) {
        List<Leaderboard> boards = new ArrayList<>();
        for (List<Run> group : groups(runs.stream().distinct(), Footing::of).toList()) {
            try {
                Run located = group.stream()
                        .filter(run -> run.datasetFolder().isPresent())
                        .findFirst()
                        .orElse(group.get(0));
                boards.add(board(group, located.dataset(), failed));
            } catch (UserException e) {
                failed.accept(e);
            }
        }
        return boards;
    }

    private Leaderboard board(List<Run> runs, Dataset dataset, Consumer<UserException> failed) {
        Run first = runs.get(0);
        List<Evaluation> evaluations = new ArrayList<>();
        for (Run run : runs) {
            try {
                evaluations.add(scored.get(run, same -> Evaluation.of(run, dataset)));
            } catch (UserException e) {
                failed.accept(e);
            }
        }
        baselines.get(Footing.of(first), footing -> fitBaselines(first.manifest(), dataset)).stream()
                .filter(fitted -> runs.stream()
                        .noneMatch(run ->
                                run.manifest().model().equals(fitted.manifest().model())
                                        && run.manifest().protocol().distributionModes() == 0))
                .forEach(evaluations::add);
        List<Leaderboard.Row> rows = groups(evaluations.stream(), each -> Experiment.of(each.manifest()))
                .flatMap(Ranker::withDistinctSeeds)
                .sorted(Comparator.comparingDouble(row -> row.relativeL2().mean()))
                .toList();
        Optional<Scores> floor = floors.get(
                Footing.of(first),
                footing -> Scores.floor(
                        footing.normaliser(), footing.split().test().stream().map(dataset::read)));
        return new Leaderboard(dataset, first.manifest().split(), rows, floor);
    }

    /** A repeat of a seed is no new sample of the spread, so it gets a row of its own. */
    private static Stream<Leaderboard.Row> withDistinctSeeds(List<Evaluation> experiment) {
        Map<Long, Integer> repeats = new HashMap<>();
        return groups(experiment.stream(), each -> repeats.merge(each.manifest().seed(), 1, Integer::sum))
                .map(Leaderboard.Row::new);
    }

    private static List<Evaluation> fitBaselines(RunManifest like, Dataset dataset) {
        return Models.ALL.stream()
                .filter(Baseline.class::isInstance)
                .map(model -> Evaluation.of((Baseline) model, like, dataset))
                .toList();
    }

    private static <T> Stream<List<T>> groups(Stream<T> items, Function<T, Object> key) {
        return items.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList())).values().stream();
    }
}
