package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.ErrorFormat;
import transportbench.analysis.Scores;
import transportbench.compare.ComparisonService;
import transportbench.dataset.Dataset;
import transportbench.demo.DemoFile;
import transportbench.demo.DemoStep;
import transportbench.demo.PlaceholderContext;
import transportbench.demo.TextPlaceholder;
import transportbench.evaluation.Evaluation;
import transportbench.evaluation.FlowExporter;
import transportbench.field.FlowCase;
import transportbench.io.AtomicFiles;
import transportbench.run.Run;
import transportbench.run.config.TrainingOptions;

/**
 * Opens the files that the build of commit 090f197 stored, in {@code src/test/resources/090f197}. There,
 * {@code expected.json} has that build's test metrics, some of its predicted values, and the physical errors that NumPy
 * computes from its exports.
 */
class EarlierReleaseTest {
    private static final Path STORED = Path.of("src/test/resources/090f197");

    @TempDir
    Path temp;

    private JsonNode expected;

    /** Copies the files, since scoring writes to a run, and points the copied runs at the sample data. */
    @BeforeEach
    void copy() throws IOException {
        temp = AtomicFiles.canonical(temp);
        PathUtils.copyDirectory(STORED, temp);
        expected = new ObjectMapper().readTree(temp.resolve("expected.json").toFile());
        String samples = FilenameUtils.separatorsToUnix(Fixtures.SAMPLES.toString());
        for (Map.Entry<String, JsonNode> run : expected.properties()) {
            Path manifest = temp.resolve(run.getKey()).resolve("run.json");
            AtomicFiles.write(
                    manifest,
                    Files.readString(manifest).replaceAll("(\\.\\./)+sample-data", Matcher.quoteReplacement(samples)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cone-deeponet", "cylinder-unet", "box-pod", "study/runs/cavity-deeponet-s0"})
    void aStoredRunGivesTheSamePredictionsAndErrors(String name) {
        JsonNode stored = expected.get(name);
        Run run = Run.open(temp.resolve(name));
        FlowCase flow =
                FlowExporter.oneCase(run.folder(), stored.get("case").asInt()).flow();

        assertThat(stored.get("values").properties())
                .hasSize(run.task().fields().learned().size())
                .allSatisfy(field -> {
                    double largest = flow.field(field.getKey())
                            .fluidValues()
                            .map(Math::abs)
                            .max()
                            .orElseThrow();
                    for (int k = 0; k < stored.get("cells").size(); k++) {
                        assertThat((double) flow.values(field.getKey())[
                                        stored.get("cells").get(k).asInt()])
                                .isCloseTo(field.getValue().get(k).asDouble(), within(1e-5 * largest));
                    }
                });
        Scores scores = Evaluation.of(run, run.dataset()).test();
        assertThat(scores.overall().relativeL2())
                .isCloseTo(stored.get("relative_l2").asDouble(), withinPercentage(0.1));
        assertThat(scores.overall().mae()).isCloseTo(stored.get("mae").asDouble(), withinPercentage(0.1));
        assertThat(scores.overall().mse()).isCloseTo(stored.get("mse").asDouble(), withinPercentage(0.1));
        assertThat(scores.physical().relativeL2()).isCloseTo(expectedPhysicalError(name), withinPercentage(0.1));
    }

    @Test
    void aStoredRunSharesALeaderboardWithANewOne() throws IOException {
        Run newRun =
                Fixtures.train(Dataset.open(temp.resolve("box")), "mean", TrainingOptions.NONE, temp.resolve("now"));

        JsonNode entries = new ObjectMapper()
                .readTree(CommandRun.output("evaluate", temp.resolve("box-pod"), newRun.folder(), "--json"));

        assertThat(entries.findValuesAsText("leaderboard")).containsExactly("0", "0");
        assertThat(entries.at("/0/test/physical/relative_l2").asDouble())
                .isCloseTo(expectedPhysicalError("box-pod"), withinPercentage(0.1));
    }

    @Test
    void aStoredComparisonsCaseErrorsAverageToThePhysicalError() throws IOException {
        Path csv = temp.resolve("cases.csv");

        CommandRun.output("plot", temp.resolve("comparison.json"), "--part", "cases", "--out", csv);

        assertThat(Files.readAllLines(csv).stream()
                        .filter(line -> line.contains(",test,"))
                        .mapToDouble(line -> Double.parseDouble(StringUtils.substringAfterLast(line, ",")))
                        .average()
                        .orElseThrow())
                .isCloseTo(expectedPhysicalError("box-pod"), withinPercentage(0.1));
    }

    @Test
    void aStoredDemoQuotesTheSameNumbersAndCanQuoteThePhysicalError() {
        DemoFile file = DemoFile.read(temp.resolve("lecture.demo"));
        DemoStep step = file.demo().steps().get(0);
        JsonNode stored = expected.get("cylinder-unet");

        assertThat(file.faults()).isEmpty();
        try (ComparisonService comparisons = new ComparisonService()) {
            Optional<PlaceholderContext> context = Optional.of(new PlaceholderContext(
                    comparisons.compare(step.spec()).requireComplete(),
                    step.view(),
                    Optional.empty(),
                    Optional.empty()));
            assertThat(TextPlaceholder.fill(step.text(), context))
                    .isEqualTo(stored.get("demo_text").asText());
            assertThat(TextPlaceholder.fill("{error: cylinder-unet}", context))
                    .isEqualTo(ErrorFormat.PERCENT.of(
                            stored.get("physical_of_case").asDouble()));
        }
    }

    @Test
    void aStoredStudyIsNotRetrainedAndItsReportStartsWithThePhysicalErrors() throws IOException {
        Path study = temp.resolve("study");
        String run = "study/runs/cavity-deeponet-s0";

        CommandRun.output("benchmark", "--out", study);

        assertThat(Fixtures.weights(temp.resolve(run))).isEqualTo(Fixtures.weights(STORED.resolve(run)));
        assertThat(Files.readString(study.resolve("report.html")))
                .containsSubsequence(
                        "Errors in physical units</h2>",
                        ErrorFormat.PERCENT.of(expectedPhysicalError(run)),
                        "The paper's metrics</h2>");
        assertThat(Files.readAllLines(study.resolve("tables/table-6.csv")).get(0))
                .startsWith(Files.readAllLines(STORED.resolve("study/tables/table-6.csv"))
                                .get(0) + ",physical_relative_l2");
    }

    private double expectedPhysicalError(String run) {
        return expected.get(run).get("physical_relative_l2").asDouble();
    }
}
