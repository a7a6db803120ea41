package transportbench.solver.hypersonic.gas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.field.levels.VibrationalLevels;

/**
 * Compares the state-to-state gas with every row of its check tables, and prints the largest differences. It is not part
 * of {@code mvn verify}: {@code mvn test -Dtest=StateToStateValidation -Dreference=FOLDER}.
 */
class StateToStateValidation {
    private final DoubleSummaryStatistics differences = new DoubleSummaryStatistics();

    private static List<CSVRecord> table(String name) throws IOException {
        String text = Files.readString(Path.of(System.getProperty("reference"), "state-to-state", name + ".csv"));
        return CSVParser.parse(text, CSVFormat.DEFAULT.builder().setHeader().get())
                .getRecords();
    }

    private static double number(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }

    /** Records a relative difference. The tables hold zero for a population under 1e-25. */
    private void compare(double computed, CSVRecord row, String column) {
        double expected = number(row, column);
        differences.accept(expected == 0 ? (computed < 2e-25 ? 0 : 1) : Math.abs(computed / expected - 1));
    }

    @AfterEach
    void allAgreeWithinTwoPerCent(TestInfo test) {
        System.out.printf(
                "%s: %d values, at most %.3f%% off%n",
                test.getDisplayName(), differences.getCount(), 100 * differences.getMax());
        assertThat(differences.getMax()).isBetween(0.0, 0.02);
    }

    @ParameterizedTest
    @CsvSource({"bath-heating, 1", "bath-heating, 0", "bath-cooling, 1", "bath-cooling, 0"})
    void baths(String name, String exchange) throws IOException {
        List<CSVRecord> rows = table(name).stream()
                .filter(row -> row.get("vv_on").equals(exchange))
                .toList();
        ThermochemistryModel gas = new StateToStateNitrogen(exchange.equals("1"));
        Map<Double, double[]> states = new HeatBath(
                        gas, number(rows.get(0), "T_K"), number(rows.get(0), "rho_kg_per_m3"))
                .relax(
                        gas.scalars(0, number(rows.get(0), "initial_Tv_K")),
                        rows.stream().map(row -> number(row, "time_s")).toList());
        for (CSVRecord row : rows) {
            double[] scalars = states.get(number(row, "time_s"));
            double[] shares = StateToStateNitrogen.shares(scalars);
            compare(Nitrogen.GAS_CONSTANT * VibrationalLevels.meanEnergy(shares), row, "e_vib_J_per_kg_N2");
            compare(scalars[0], row, "atom_mass_fraction");
            IntStream.of(0, 1, 2, 5, 10, 20, 30, 40, 54).forEach(v -> compare(shares[v], row, "n" + v + "_over_nN2"));
            assertThat(Arrays.stream(scalars).sum()).isCloseTo(1, within(1e-8));
        }
    }

    @Test
    void relaxationTimes() throws IOException {
        for (CSVRecord row : table("relaxation-time")) {
            double temperature = number(row, "T_K");
            compare(KineticsExperiments.relaxationTime(temperature, true, 0), row, "ptau_efold_atm_s");
            compare(KineticsExperiments.relaxationTime(temperature, false, 0), row, "ptau_efold_no_vv_atm_s");
            compare(KineticsExperiments.relaxationTime(temperature, false, 0.9999), row, "ptau_efold_by_N_atm_s");
        }
    }

    @Test
    void dissociationRates() throws IOException {
        for (CSVRecord row : table("dissociation-rate")) {
            double temperature = number(row, "T_K");
            double[] boltzmann = new StateToStateNitrogen(true).scalars(0, temperature);
            compare(KineticsExperiments.dissociationRate(temperature, boltzmann), row, "boltzmann_mean_m3_per_s");
            compare(KineticsExperiments.quasiSteadyRate(temperature, true), row, "quasi_steady_m3_per_s");
            compare(KineticsExperiments.quasiSteadyRate(temperature, false), row, "quasi_steady_no_vv_m3_per_s");
        }
    }

    @Test
    void normalShocks() throws IOException {
        Map<String, KineticsExperiments.NormalShock> shocks = new HashMap<>();
        for (CSVRecord row : table("normal-shock")) {
            ThermochemistryModel gas =
                    row.get("model").equals("levels") ? new StateToStateNitrogen(true) : new TwoTemperatureNitrogen();
            GasColumn state = shocks.computeIfAbsent(
                            row.get("ma") + row.get("model"),
                            key -> new KineticsExperiments.NormalShock(
                                    gas, number(row, "ma"), number(row, "re_per_m"), number(row, "t_inf_K")))
                    .at(number(row, "x_m"));
            compare(state.temperature[0], row, "T_K");
            compare(state.density[0], row, "rho_kg_per_m3");
            compare(state.atoms[0], row, "atom_mass_fraction");
        }
    }
}
