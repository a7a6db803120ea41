package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.field.SamplePoint;
import transportbench.field.levels.VibrationalLevels;
import transportbench.io.Csv;

/** Tests the commands on the shipped state-to-state cases. */
class LevelCommandsTest {
    private static final Path LEVELS = Fixtures.SAMPLES.resolve("double-cone-levels");
    private static final int PAPERS_CASE = 5;

    @TempDir
    Path temp;

    @Test
    void theLevelsAddUpAndGiveTheStoredVibrationalTemperature() {
        Dataset dataset = Dataset.open(LEVELS);
        FlowCase flow = dataset.read(PAPERS_CASE);

        assertThat(dataset.finishedCases()).hasSize(12);
        assertThat(flow.conditions().get("ma")).isEqualTo(11.628);
        for (int cell = 0; cell < dataset.grid().cells(); cell += 7) {
            int at = cell;
            assertThat(IntStream.range(0, 55)
                            .mapToDouble(level -> flow.levels().share(level, at))
                            .filter(Double::isFinite)
                            .sum())
                    .isCloseTo(1, withinPercentage(0.6));
            assertThat(VibrationalLevels.temperature(
                            flow.levels().share(0, cell), flow.levels().share(1, cell)))
                    .isCloseTo(flow.values("T_vib")[cell], withinPercentage(3));
        }
    }

    /** An independent trial of the same model found level 30 overpopulated 3e5 times there. */
    @Test
    void level30IsOverpopulatedOnTheWallPastTheShoulder() {
        Path out = temp.resolve("levels.csv");

        CommandRun.output(
                "plot", LEVELS, "--case", PAPERS_CASE, "--part", "levels", "--at", "0.18,0.131", "--out", out);

        double[] row = Csv.readNumbers(out, 7).get(30);
        assertThat(row[0]).isCloseTo(0.18, within(5e-4));
        assertThat(row[4] / row[5]).isBetween(3e4, 3e6);
        Dataset dataset = Dataset.open(LEVELS);
        float[] departure = dataset.task()
                .fields()
                .valuesIn(dataset.read(PAPERS_CASE), "departure_30")
                .values();
        int cell = new SamplePoint(0.18, 0.131).nearestPosition(dataset.grid()).cell(dataset.grid());
        assertThat((double) departure[cell]).isCloseTo(Math.log10(row[4] / row[5]), within(1e-3));
        assertThat(departure[dataset.grid().cells() - 1]).as("the freestream").isZero();
    }

    @Test
    void aRunOnMoreRowsIsDrawnBesideTheLevelsInAJournalFigure() {
        Path run = temp.resolve("run");
        CommandRun.output("train", LEVELS, "--model", "mean", "--out", run);

        assertThat(CommandRun.output(
                        "plot",
                        run,
                        "--row",
                        64,
                        "--field",
                        "departure_54",
                        "--journal",
                        "--at",
                        "0.12,0.1",
                        "--out",
                        temp.resolve("figure.pdf")))
                .contains("A: x = 0.12, r = 0.1 m");
        CommandRun.output("predict", run, "--ma", 10, "--re", 4e5, "--t-inf", 200, "--out", temp.resolve("predicted"));
        assertThat(Dataset.open(temp.resolve("predicted")).task().grid().rows()).isEqualTo(65);
    }

    @Test
    void whatHasNoLevelsSaysSo() {
        Path out = temp.resolve("out.png");

        CommandRun.of("plot", Fixtures.SAMPLES.resolve("double-cone"), "--part", "levels", "--out", out)
                .failsWith("no vibrational levels", "--gas state-to-state");
        CommandRun.of("plot", LEVELS, "--at", "0.15,0.02", "--out", out).failsWith("outside the grid");
        CommandRun.of("plot", LEVELS, "--part", "velocity", "--out", out).failsWith("continuum");
        CommandRun.of("simulate", "cavity", "--rows", 33, "--out", temp.resolve("data"))
                .failsWith("no choice of gas or of rows");
    }
}
