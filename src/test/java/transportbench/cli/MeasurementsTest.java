package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import transportbench.Fixtures;
import transportbench.analysis.Deviation;
import transportbench.analysis.Profile;
import transportbench.io.Dataset;

/** Measured points over the profiles of a made-up cone, whose pressure is known. */
class MeasurementsTest {
    @TempDir
    Path temp;

    private Path data;

    @BeforeEach
    void makeData() {
        data = Fixtures.cones(temp.resolve("data")).folder();
    }

    private Invocation plot(String table, Object... more) throws IOException {
        Path points = Files.writeString(temp.resolve("=gauges.csv"), table);
        return Invocation.of(Stream.concat(
                        Stream.of(
                                "plot",
                                data,
                                "--case",
                                0,
                                "--part",
                                "wall",
                                "--points",
                                points,
                                "--out",
                                temp.resolve("chart.csv"),
                                "--force"),
                        Stream.of(more))
                .toArray());
    }

    private List<String> rows(String start) throws IOException {
        return Files.readAllLines(temp.resolve("chart.csv")).stream()
                .filter(line -> line.startsWith(start))
                .toList();
    }

    @Test
    void theDeviationIsTheCurveLessThePoints() {
        Profile line = new Profile(new double[] {0, 1, 2, 3}, new double[] {10, 20, 30, Double.NaN});

        Deviation found = Deviation.of(
                line,
                List.of(
                        new Deviation.Point(0.5, 12, 3.5),
                        new Deviation.Point(2, 34, 1),
                        new Deviation.Point(2.5, 0, 0),
                        new Deviation.Point(-1, 0, 0)));

        assertThat(found.differences()).containsExactly(3, -4, Double.NaN, Double.NaN);
        assertThat(List.of(found.points(), found.covered())).containsExactly(2, 1);
        assertThat(List.of(found.rootMeanSquare(), found.mean(), found.largest()))
                .containsExactly(Math.sqrt(12.5), -0.5, 4.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,p,error\n0.05,1500,30\n0.1,2500,50\n",
                "\ufeffRun 35\n\nGauge;P [kPa];X [mm];Sigma\nA1;1,5;50;0,03\n\nA2;2,5;100;0,05\n",
                "sensor,x_over_L,x_mm,p_Pa,error [%]\nP1,0.5,50,1500,2\nP2,0.7,70,,\nP3,1,100,2500,2\n",
                "0.05 1500 30\n0.1 2500 50\n"
            })
    void aTableAsPeopleSaveItGivesTheSamePointsAndItsNameStaysText(String table) throws IOException {
        assertThat(plot(table).out()).contains("Less =gauges", "Reference", "2 of 2", " Pa", "%");

        assertThat(rows("'=gauges")).containsExactly("'=gauges,0.05,1500,30", "'=gauges,0.1,2500,50");
        double pressure = Dataset.open(data).cases().get(0).get("ma");
        assertThat(Double.parseDouble(rows("Reference − ").get(0).split(",")[2]))
                .isCloseTo(pressure - 1500, within(1.0));
    }

    @Test
    void doubtsAndMisfitsAreNamed() throws IOException {
        String twoGauges = "x,top,bottom\n0.05,1,2\n0.1,3,4\n";
        plot(twoGauges).failsWith("--point-columns", "x, top, bottom");
        plot("x,p\n50,1\n100,2\n").failsWith("50 to 100", "x [mm]");
        plot("x,p [psi]\n0.05,1\n0.1,2\n").failsWith("psi", "Pa");
        plot("x,p,error\n0.05,1,0\n0.1,2,-1\n").failsWith("Line 3", "negative");

        assertThat(plot(twoGauges, "--point-columns", "x,bottom").exit()).isZero();
        assertThat(rows("'=gauges")).containsExactly("'=gauges,0.05,2,0", "'=gauges,0.1,4,0");
    }
}
