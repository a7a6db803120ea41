package transportbench.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Measure;
import transportbench.base.Numbers;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.model.Models;
import transportbench.task.Split;
import transportbench.task.Task;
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
        public static Spread of(double[] values) {
            double mean = Arrays.stream(values).average().orElseThrow();
            double squares = Arrays.stream(values)
                    .map(value -> (value - mean) * (value - mean))
                    .sum();
            return new Spread(mean, Math.sqrt(squares / (values.length - 1)));
        }

        /** For example {@code 1.20e-03 ± 4.00e-05}. */
        @Override
        public String toString() {
            return Numbers.scientific(mean) + (Double.isNaN(deviation) ? "" : " ± " + Numbers.scientific(deviation));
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

        /** The {@link #names}, or else the baseline's title. */
        public String label() {
            return names().isEmpty() ? Models.title(manifest().model()) : names();
        }

        /** Whether it was trained here, and so is known not to have seen the test cases. */
        public boolean verified() {
            return manifest().outside() == null;
        }

        /** NaN if that is not known. */
        public double trainingSeconds() {
            return verified()
                    ? spread(seed -> seed.manifest().outcome().seconds()).mean()
                    : Double.NaN;
        }

        public String devices() {
            return seeds.stream()
                    .filter(seed -> verified())
                    .map(seed -> seed.manifest().compute().device().name())
                    .distinct()
                    .collect(Collectors.joining(", "));
        }

        public Spread spread(ToDoubleFunction<Evaluation> figure) {
            return Spread.of(seeds.stream().mapToDouble(figure).toArray());
        }

        /** The mean over the seeds to which one of the inspector's figures applies, or else NaN. */
        public double figure(Measure measure) {
            return seeds.stream()
                    .map(seed -> seed.audit().figures().get(measure))
                    .filter(Objects::nonNull)
                    .mapToDouble(value -> value)
                    .average()
                    .orElse(Double.NaN);
        }

        public Spread relativeL2() {
            return spread(seed -> seed.test().overall().relativeL2());
        }

        /** The paper's relative L2 for this model, which was measured on other data. */
        public Optional<Double> paperFigure() {
            Task task = manifest().problem();
            return Optional.ofNullable((manifest().protocol().fourierBands() > 0
                            ? task.paperRelativeL2WithFourier()
                            : task.paperRelativeL2())
                    .get(manifest().model()));
        }
    }

    /** What the marks in some leaderboards' tables mean. */
    public static List<String> footnotes(List<Leaderboard> boards) {
        boolean imported = boards.stream().anyMatch(board -> board.dataset().imported());
        List<String> notes =
                new ArrayList<>(List.of("* The paper's relative L2, measured on its own data at its own budget."
                        + (imported ? "" : " Our figures are on regenerated data.")));
        if (!boards.stream().flatMap(board -> board.rows().stream()).allMatch(Row::verified)) {
            notes.add("† Trained elsewhere. Its training split is unverified, so it may have seen these test cases.");
        }
        return notes;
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

    /** Likewise for the inspector's figures. */
    public String artifactCaption() {
        return "Artifacts: the inspector's mean magnitudes over %s. Shifts and wavelengths are in cells."
                .formatted(Numbers.counted(rows.get(0).seeds().get(0).audit().cases(), "test case"));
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
