package transportbench.study;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.task.Tasks;
import transportbench.train.RunManifest;

/**
 * Models that can fairly be ranked together, best first: all learned from the same cases of the same data, in the same
 * normalised space, and are scored on the same test cases.
 *
 * @param floor the scores of a perfect model, if the data have noise
 */
public record Leaderboard(Dataset dataset, Split split, List<Row> rows, Optional<Scores> floor) {
    /** A figure's mean over seeds, and its sample standard deviation, which is NaN for a single seed. */
    public record Spread(double mean, double deviation) {
        /** For example {@code 1.20e-03 ± 4e-5}. */
        @Override
        public String toString() {
            return Numbers.scientific(mean)
                    + (Double.isNaN(deviation) ? "" : " ± " + Numbers.significant(deviation, 2));
        }
    }

    /** Runs that differ only by their seeds. */
    public record Row(List<Evaluation> seeds) {
        public RunManifest manifest() {
            return seeds.get(0).manifest();
        }

        /** The names of the runs; empty for a baseline fitted on the spot. */
        public String names() {
            return seeds.stream()
                            .map(Evaluation::folder)
                            .filter(Objects::nonNull)
                            .map(Disk::name)
                            .collect(Collectors.joining(", "))
                    + (manifest().outcome().finished() ? "" : " (unfinished)");
        }

        public String devices() {
            return seeds.stream()
                    .map(seed -> seed.manifest().compute().device().name())
                    .distinct()
                    .collect(Collectors.joining(", "));
        }

        public Spread spread(ToDoubleFunction<Evaluation> figure) {
            double mean = seeds.stream().mapToDouble(figure).average().orElseThrow();
            double squares = seeds.stream()
                    .mapToDouble(figure)
                    .map(value -> (value - mean) * (value - mean))
                    .sum();
            return new Spread(mean, Math.sqrt(squares / (seeds.size() - 1)));
        }

        public Spread relativeL2() {
            return spread(seed -> seed.test().overall().relativeL2());
        }

        /** The paper's relative L2 for this model, which was measured on other data. */
        public Optional<Double> paperFigure() {
            Task task = Tasks.named(manifest().task());
            return Optional.ofNullable((manifest().protocol().fourierBands() > 0
                            ? task.paperRelativeL2WithFourier()
                            : task.paperRelativeL2())
                    .get(manifest().model()));
        }
    }

    /** The noise floor in words, for the errors that {@code part} picks. */
    public Optional<String> floorNote(Function<Scores, Metrics> part) {
        return floor.map(part)
                .map(metrics -> "Noise floor: relative L2 %s, MAE %s, MSE %s. %s."
                        .formatted(
                                Numbers.scientific(metrics.relativeL2()),
                                Numbers.scientific(metrics.mae()),
                                Numbers.scientific(metrics.mse()),
                                Metrics.FLOOR_HELP));
    }

    /** What the figures were measured on. */
    public String caption() {
        return "%s (%s): scored on the test cases, %s"
                .formatted(
                        Disk.name(dataset.folder()),
                        split,
                        rows.get(0).manifest().normaliser().space());
    }
}
