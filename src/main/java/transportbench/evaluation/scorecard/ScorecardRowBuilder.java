package transportbench.evaluation.scorecard;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import transportbench.analysis.DistributionError;
import transportbench.analysis.ErrorFormat;
import transportbench.analysis.PhysicalError;
import transportbench.analysis.Scores;
import transportbench.evaluation.BaselineScores;
import transportbench.evaluation.DistributionTable;
import transportbench.evaluation.Leaderboard;
import transportbench.evaluation.LeaderboardColumn;
import transportbench.evaluation.LoadTable;
import transportbench.evaluation.ScoreTable;
import transportbench.evaluation.scorecard.Scorecard.Entry;
import transportbench.evaluation.scorecard.ScorecardRow.Cell;
import transportbench.evaluation.scorecard.ScorecardRow.Group;
import transportbench.field.Quantity;

/** Arranges a scorecard's figures in rows, and gives each its evidence. It computes no metric of its own. */
record ScorecardRowBuilder(Scorecard card) {
    List<ScorecardRow> rows() {
        return Stream.of(
                        overallRows(),
                        card.board().fields().stream().map(this::fieldRow),
                        loadRows(),
                        distributionRows(),
                        costRows())
                .flatMap(Function.identity())
                .toList();
    }

    private Stream<ScorecardRow> overallRows() {
        Leaderboard board = card.board();
        ScorecardRow error = row(
                Group.ALL_FIELDS,
                "Error",
                PhysicalError.HELP,
                entry -> Cell.percent(
                                entry.error(),
                                entry.isBaseline() ? medianFlow(entry) : new Evidence.CaseErrors(List.of(entry)))
                        .comparedWithMean(entry, board.meanBaselineError().relativeL2()),
                floor -> Cell.percent(floor.relativeL2(), noise(card.featuredField())));
        ScorecardRow share = row(
                Group.ALL_FIELDS,
                "Share of the mean baseline's",
                PhysicalError.SHARE_HELP,
                entry -> Cell.percent(board.fractionOfMeanBaseline(entry.row()), meanBaselineBeside(entry)));
        ScorecardRow aboveNoise = row(
                Group.ALL_FIELDS,
                "Above the noise floor",
                PhysicalError.ABOVE_NOISE_HELP,
                entry -> Cell.percent(
                        board.aboveNoise(entry.row()),
                        new Evidence.ReferenceNoise(entry.medianCase(), card.featuredField())));
        ScorecardRow worst = row(
                Group.ALL_FIELDS,
                "Worst test case",
                "The largest error of any test case, with that case and the field that has its largest error.",
                ScorecardRowBuilder::worstCase);
        return board.floor().isPresent() ? Stream.of(error, share, aboveNoise, worst) : Stream.of(error, share, worst);
    }

    private static Cell worstCase(Entry entry) {
        return entry.evaluation()
                .cases()
                .worst()
                .map(worst -> Cell.percent(
                                worst.error(), new Evidence.Contours(entry, worst.index(), worst.worstField()))
                        .withDetail("case " + worst.index() + ", " + worst.worstField()))
                .orElse(Cell.plain(ErrorFormat.UNDEFINED));
    }

    private ScorecardRow fieldRow(String name) {
        Quantity field = card.board().dataset().task().fields().named(name);
        return row(
                Group.EACH_FIELD,
                field.title().equalsIgnoreCase(name) ? name : field.title() + " (" + name + ")",
                "The field's relative L2 in physical units, averaged over the test cases.",
                entry -> Cell.percent(
                                entry.evaluation().test().physical().field(name),
                                new Evidence.Contours(entry, entry.medianCase(name), name))
                        .comparedWithMean(
                                entry, card.board().meanBaselineError().field(name)),
                floor -> Cell.percent(floor.field(name), noise(name)));
    }

    private Stream<ScorecardRow> loadRows() {
        return Stream.concat(
                LoadTable.errors(card.board()).stream()
                        .map(measure ->
                                row(Group.LOADS, measure.title(), measure.help(), entry -> loadCell(entry, measure))),
                LoadTable.coverage(card.board()).stream()
                        .map(measure -> row(Group.ERROR_BARS, measure.title(), measure.help(), entry -> {
                            double share = measure.value()
                                    .applyAsDouble(entry.evaluation().estimates());
                            // Nearer to its level is better, and not lower, so the cell has no value to rank by.
                            return new Cell(
                                    Double.isNaN(share)
                                            ? "no band"
                                            : measure.format().apply(share),
                                    "",
                                    Double.NaN,
                                    false,
                                    Optional.of(medianFlow(entry)));
                        })));
    }

    private Cell loadCell(Entry entry, LoadTable.Measure measure) {
        double error = measure.value().applyAsDouble(entry.evaluation().estimates());
        return new Cell(measure.format().apply(error), "", error, false, Optional.of(medianFlow(entry)));
    }

    private Stream<ScorecardRow> distributionRows() {
        return card.entries().stream().anyMatch(entry -> entry.distribution().isPresent())
                ? Stream.of(
                        distributionRow(DistributionTable.RELATIVE_L2_COLUMN, DistributionError::relativeL2),
                        distributionRow(DistributionTable.DEPARTURE_COLUMN, DistributionError::departureRelativeL2))
                : Stream.empty();
    }

    private ScorecardRow distributionRow(LeaderboardColumn<?> column, ToDoubleFunction<DistributionError> metric) {
        return row(
                Group.DISTRIBUTION,
                column.title(),
                column.help(),
                entry -> entry.distribution()
                        .map(scores -> Cell.percent(
                                metric.applyAsDouble(scores.model()), new Evidence.Distributions(entry.medianCase())))
                        .orElse(Cell.plain("not predicted")));
    }

    private Stream<ScorecardRow> costRows() {
        return Stream.of(
                row(
                        Group.COST,
                        "Parameters",
                        ScoreTable.SIZE_COLUMN.help(),
                        entry -> cost(
                                entry, ScoreTable.SIZE_COLUMN, Leaderboard.Row::parameters, new Evidence.Ranking())),
                row(
                        Group.COST,
                        "Training time",
                        "The time that the run took, on its own device.",
                        entry -> cost(
                                        entry,
                                        ScoreTable.TRAINING_COLUMN,
                                        Leaderboard.Row::trainingSeconds,
                                        entry.evaluation().manifest().outcome().epochs() > 1
                                                ? new Evidence.LossCurves()
                                                : new Evidence.Ranking())
                                .withDetail(
                                        entry.row().splitVerified()
                                                ? "on " + entry.row().devices()
                                                : "")),
                row(
                        Group.COST,
                        "Prediction time",
                        ScoreTable.PREDICTION_COLUMN.help(),
                        entry -> cost(
                                entry,
                                ScoreTable.PREDICTION_COLUMN,
                                Leaderboard.Row::predictionSeconds,
                                new Evidence.Ranking())));
    }

    private static Cell cost(
            Entry entry,
            LeaderboardColumn<Leaderboard.Row> column,
            ToDoubleFunction<Leaderboard.Row> measure,
            Evidence evidence) {
        double value = measure.applyAsDouble(entry.row());
        return Double.isNaN(value)
                ? Cell.plain("unknown")
                : new Cell(column.text().apply(entry.row()), "", value, false, Optional.of(evidence));
    }

    private Evidence medianFlow(Entry entry) {
        return new Evidence.Contours(entry, entry.medianCase(), card.featuredField());
    }

    private Evidence meanBaselineBeside(Entry entry) {
        return card.baselines().stream()
                .filter(baseline -> baseline.evaluation().manifest().model().equals(BaselineScores.MEAN))
                .findFirst()
                .<Evidence>map(mean -> new Evidence.Contours(mean, entry.medianCase(), card.featuredField()))
                .orElse(new Evidence.Ranking());
    }

    private Evidence noise(String field) {
        return new Evidence.ReferenceNoise(card.board().split().firstTestCase(), field);
    }

    private ScorecardRow row(Group group, String title, String help, Function<Entry, Cell> cell) {
        return row(group, title, help, cell, floor -> Cell.BLANK);
    }

    private ScorecardRow row(
            Group group,
            String title,
            String help,
            Function<Entry, Cell> cell,
            Function<PhysicalError, Cell> floorCell) {
        return new ScorecardRow(
                group,
                title,
                help,
                Stream.concat(
                                card.entries().stream().map(cell),
                                card.board().floor().map(Scores::physical).map(floorCell).stream())
                        .toList());
    }
}
