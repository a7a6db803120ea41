package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.io.Csv;

class RelaxCommandTest {
    @TempDir
    Path temp;

    /** The expected values come from an independent integration of the same model. */
    @Test
    void aColdBathKeepsItsMiddleLevelsOverpopulated() throws IOException {
        Path out = temp.resolve("bath.csv");

        CommandRun.output("relax", "--t", 500, "--rho", 0.1, "--t-vib", 3000, "--times", "0.01,0", "--out", out);

        assertThat(Files.readAllLines(out).get(0))
                .startsWith("time,e_vib,atoms,n0,n1,")
                .endsWith(",n53,n54");
        List<double[]> rows = Csv.readNumbers(out, 58);
        assertThat(rows).extracting(row -> row[0]).containsExactly(0.01, 0.0);
        assertThat(rows.get(1)[1]).isCloseTo(490_778, withinPercentage(0.01));
        assertThat(rows.get(0)[1]).isCloseTo(479_846, withinPercentage(0.1));
        assertThat(rows.get(0)[2]).isCloseTo(3.11408e-14, withinPercentage(2));
        assertThat(rows.get(0)[3 + 30]).isCloseTo(2.66841e-5, withinPercentage(2));
        assertThat(Arrays.stream(rows.get(0), 3, 58).sum()).isCloseTo(1, withinPercentage(1e-4));
    }

    @Test
    void aHotBathEndsInEquilibriumFromAnyShareOfAtoms() {
        Path out = temp.resolve("bath.csv");

        CommandRun.output(
                "relax", "--t", 10_000, "--rho", 0.01, "--t-vib", 8000, "--atoms", 0.5, "--no-vv", "--times", "0,1000",
                "--out", out);

        List<double[]> rows = Csv.readNumbers(out, 58);
        assertThat(rows.get(0)[2]).isEqualTo(0.5);
        assertThat(rows.get(1)[2]).isCloseTo(0.992123, withinPercentage(0.01));
        assertThat(rows.get(1)[3 + 54]).isCloseTo(3.41885e-6, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--t 20 --rho 1 --t-vib 300 --times 1 | t must be between 200 and 20000",
                "--t NaN --rho 1 --t-vib 300 --times 1 | t must be",
                "--t 500 --rho 0 --t-vib 300 --times 1 | rho must be between",
                "--t 500 --rho 1 --t-vib 300 --atoms 1 --times 1 | atoms must be between 0 and 0.999",
                "--t 500 --rho 1 --t-vib 300 --times 1,-1 | A time must be between 0 and 1000",
                "--t 500 --rho 1 --t-vib 300 --times soon | times"
            })
    void badInputIsRefused(String options, String cause) {
        Path out = temp.resolve("bath.csv");

        CommandRun.of(Stream.concat(Stream.of("relax", "--out", out), Stream.of(options.split(" ")))
                        .toArray())
                .failsWith(cause);

        assertThat(out).doesNotExist();
    }
}
