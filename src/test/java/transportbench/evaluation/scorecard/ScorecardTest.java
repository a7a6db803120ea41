package transportbench.evaluation.scorecard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.analysis.PaperMetrics;
import transportbench.analysis.PhysicalError;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.PerCaseErrors;
import transportbench.compare.PerCaseScorer;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Evaluation;
import transportbench.evaluation.Leaderboard;
import transportbench.evaluation.LeaderboardBuilder;
import transportbench.evaluation.LeaderboardColumn;
import transportbench.evaluation.PairedMean;
import transportbench.evaluation.TestCaseErrors;
import transportbench.evaluation.loads.EstimateScores;
import transportbench.importer.ImportFixtures;
import transportbench.io.AtomicFiles;
import transportbench.run.ExternalModelSource;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.config.TrainingOptions;
import transportbench.train.ExternalRunImporter;

/** Tests the scorecard's figures and verdicts, on the shipped scores and on made-up errors. */
class ScorecardTest {
    private static final Leaderboard AIRFOIL = rank(Fixtures.sampleRuns("airfoil"));

    @TempDir
    Path temp;

    private static Leaderboard rank(List<Run> runs) {
        return new LeaderboardBuilder()
                .rank(runs, failure -> {
                    throw failure;
                })
                .get(0);
    }

    private static Scorecard card(Leaderboard board) {
        return Scorecard.of(board, Run::name, evaluation -> Optional.empty());
    }

    private static List<String> claims(Scorecard card) {
        return Verdict.all(card).stream().map(Verdict::claim).toList();
    }

    /** Returns a row of a model whose only field has these errors on its test cases. */
    private static Leaderboard.Row row(String name, Double... errors) {
        Evaluation like = AIRFOIL.rows().stream()
                .filter(row -> row.manifest().model().equals(name.equals("mean") ? "mean" : "fno"))
                .findFirst()
                .orElseThrow()
                .seeds()
                .get(0);
        return new Leaderboard.Row(List.of(new Evaluation(
                like.folder() == null ? null : Path.of(name),
                like.manifest(),
                scores(Stream.of(errors).mapToDouble(error -> error).average().orElseThrow()),
                new TestCaseErrors(IntStream.range(0, errors.length).boxed().toList(), Map.of("rho", List.of(errors))),
                like.inspectionSummary(),
                0,
                new EstimateScores(Map.of(), Map.of(), Map.of()),
                1,
                "")));
    }

    private static Scores scores(double error) {
        PaperMetrics unused = new PaperMetrics(0, 0, 0);
        return new Scores(new PhysicalError(Map.of("rho", error)), unused, Map.of("rho", unused));
    }

    /** Returns a scorecard whose first row is the mean baseline. A floor of 0 stands for none. */
    private static Scorecard card(double floor, Leaderboard.Row... rows) {
        return card(new Leaderboard(
                AIRFOIL.dataset(),
                AIRFOIL.split(),
                List.of(rows),
                Map.of("mean", rows[0].seeds().get(0).test()),
                floor == 0 ? Optional.empty() : Optional.of(scores(floor))));
    }

    @Test
    void aRunThatIsAheadOnEveryCaseIsBetterAndBeatsTheBaseline() {
        Scorecard card = card(0.01, row("mean", 0.5, 0.51, 0.52), row("b", 0.2, 0.21, 0.23), row("a", 0.1, 0.12, 0.11));

        assertThat(claims(card))
                .containsExactly(
                        "a is the better of the 2 runs.",
                        "a beats the Mean baseline.",
                        "The gap to b is above the noise floor.",
                        "a's worst test case has 12.0%.");
        assertThat(Verdict.all(card).get(0).reason())
                .isEqualTo("a has 11.0% and b has 21.3%. a is lower on 3 of 3 test cases.");
    }

    @Test
    void aLowerMeanWithinTheScatterOfTheCasesIsNotCalledBetter() {
        Scorecard card = card(0, row("mean", 0.3, 0.1, 0.25), row("a", 0.1, 0.3, 0.2), row("b", 0.2, 0.2, 0.22));

        assertThat(claims(card))
                .startsWith(
                        "a and b cannot be told apart.",
                        "a cannot be told from the Mean baseline.",
                        "There is no noise floor.");
        assertThat(Verdict.all(card).get(0).reason()).contains("interval includes zero");
    }

    @Test
    void aSteadyGapBelowTheNoiseFloorIsQualified() {
        Scorecard card =
                card(0.09, row("mean", 0.05, 0.061, 0.07), row("a", 0.1, 0.11, 0.12), row("b", 0.11, 0.121, 0.13));

        assertThat(claims(card))
                .startsWith(
                        "a is the better of the 2 runs, by less than the noise floor.",
                        "a loses to the Mean baseline, by less than the noise floor.",
                        "The gap to b is below the noise floor.");
        assertThat(Verdict.all(card)).extracting(Verdict::tone).startsWith(Verdict.Tone.CAUTION, Verdict.Tone.BAD);
        assertThat(ScorecardRow.all(card).get(0).cells())
                .extracting(ScorecardRow.Cell::worseThanMean)
                .containsExactly(true, true, false, false);
    }

    @Test
    void oneRunIsComparedWithTheNoiseAndOneCaseDecidesNothing() {
        // The part of an error of 5% above a floor of 4% is 3%.
        List<Verdict> verdicts = Verdict.all(card(0.04, row("mean", 0.5), row("a", 0.05)));

        assertThat(verdicts)
                .extracting(Verdict::claim)
                .containsExactly(
                        "a has an error of 5.00%.",
                        "a cannot be told from the Mean baseline.", "Most of the error is the reference's noise.");
        assertThat(verdicts.get(1).reason()).contains("One test case is too few");
        assertThat(verdicts.get(2).reason()).contains("4.00%", "3.00% above");
    }

    @Test
    void errorsThatAreNotFiniteAreNeverRanked() {
        Leaderboard.Row mean = row("mean", 0.5, 0.51);
        Leaderboard.Row broken = row("broken", 0.01, Double.POSITIVE_INFINITY);

        assertThat(claims(card(0, mean, broken, row("a", 0.1, 0.11))))
                .startsWith("a has an error of 10.5%.")
                .endsWith("broken predicts values that are not finite.");
        assertThat(claims(card(0, mean, broken))).containsExactly("broken predicts values that are not finite.");
        assertThat(claims(card(0, row("mean", Double.NaN), row("a", Double.NaN))))
                .containsExactly("No run can be ranked.");
        assertThat(claims(card(0, mean))).containsExactly("Only the baselines have scores.");
    }

    @Test
    void theIntervalIsStudents() {
        // The differences have a standard deviation of 1, and t is 4.303 for two degrees of freedom.
        PairedMean paired = PairedMean.of(new double[] {1, 2, 3});

        assertThat(paired.margin()).isCloseTo(4.303 / Math.sqrt(3), within(1e-3));
        assertThat(paired.clear()).isFalse();
    }

    @Test
    void theWorstCaseIsTheOneThatTheCasesPageFinds() {
        Dataset dataset = Fixtures.dataset(temp.resolve("data"), 15);
        Run run = Fixtures.train(dataset, "deeponet", Fixtures.small(1), temp.resolve("run"));
        ScorecardRow.Cell worst = ScorecardRow.all(card(rank(List.of(run)))).stream()
                .filter(row -> row.title().equals("Worst test case"))
                .findFirst()
                .orElseThrow()
                .cells()
                .get(0);

        try (PerCaseScorer scorer = new PerCaseScorer()) {
            PerCaseErrors.RunErrors errors = scorer.caseErrors(
                            new ComparisonSpec(dataset, 0, List.of(run)), () -> false)
                    .runs()
                    .get(0);
            int index = errors.testCase(PerCaseErrors.Standing.WORST).orElseThrow();
            assertThat(((Evidence.Contours) worst.evidence().orElseThrow()).index())
                    .isEqualTo(index);
            assertThat(worst.value()).isCloseTo(errors.error(index), within(1e-9));
        }
    }

    @Test
    void everyShippedFigureHasEvidenceAndTheCasesAverageToTheError() {
        Scorecard card = card(AIRFOIL);

        assertThat(ScorecardRow.all(card)).hasSize(4 + 4 + 8 + 1 + 3).allSatisfy(row -> {
            assertThat(row.cells()).hasSize(7 + 2 + 1);
            assertThat(row.cells().subList(0, 9))
                    .allMatch(cell -> cell.evidence().isPresent());
        });
        assertThat(card.entries())
                .allSatisfy(entry -> assertThat(
                                Arrays.stream(entry.evaluation().cases().errors())
                                        .average()
                                        .orElseThrow())
                        .isCloseTo(entry.error(), within(1e-6)));
    }

    @Test
    void importedDataHasAnUnknownFloorAndAnOutsideModelAnUnknownCost() {
        Dataset dataset = ImportFixtures.load(
                ImportFixtures.npz(
                        temp.resolve("flow.npz"),
                        Map.of(
                                "x", ImportFixtures.npy(at -> 0.1 * at[1], 3, 4),
                                "y", ImportFixtures.npy(at -> 0.2 * at[0], 3, 4),
                                "speed", ImportFixtures.npy(at -> 1.0 + at[0], 6),
                                "rho",
                                        ImportFixtures.npy(
                                                at -> ImportFixtures.value(0, at[0], at[1], at[2]), 6, 3, 4))),
                temp.resolve("data"));
        Run ours = Fixtures.train(dataset, "deeponet", Fixtures.small(1), temp.resolve("ours"));
        Path program = temp.resolve("theirs.pt");
        AtomicFiles.write(program, RunExporter.torchScript(ours));
        Path folder = temp.resolve("theirs");
        ExternalRunImporter.run(
                ExternalModelSource.of(program, dataset).create(folder, dataset, TrainingOptions.NONE),
                ProgressMonitor.NONE);

        Scorecard card = card(rank(List.of(Run.open(folder))));

        assertThat(claims(card))
                .contains("The noise floor is unknown.")
                .first()
                .asString()
                .startsWith("theirs†");
        assertThat(ScorecardRow.all(card))
                .filteredOn(row -> row.group() == ScorecardRow.Group.COST)
                .extracting(row -> row.cells().get(0).text())
                .startsWith("unknown", "unknown");
        assertThat(card.footnotes()).anyMatch(note -> note.contains("may have seen these test cases"));
    }

    @Test
    void columnsSortNumbersAsNumbersAndMissingValuesLast() {
        LeaderboardColumn<Double> numbers = LeaderboardColumn.number("", "", value -> value, Numbers::plain);
        LeaderboardColumn<String> names = LeaderboardColumn.ofText("", "", name -> name);

        assertThat(Stream.of(10.0, Double.NaN, 9.0).sorted(numbers.sortOrder(false)))
                .containsExactly(9.0, 10.0, Double.NaN);
        assertThat(Stream.of(9.0, Double.NaN, 10.0).sorted(numbers.sortOrder(true)))
                .containsExactly(10.0, 9.0, Double.NaN);
        assertThat(Stream.of("", "Run-10", "run-2").sorted(names.sortOrder(false)))
                .containsExactly("run-2", "Run-10", "");
    }
}
