package transportbench.task.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import transportbench.field.Conditions;
import transportbench.field.Grid;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.task.Split;
import transportbench.task.Task;

class DoubleConeTest {
    private static final Task TASK = Tasks.named("double-cone");

    @Test
    void theTableFillsThePapersRanges() {
        List<Conditions> table = TASK.cases().table();
        assertThat(table).hasSize(51).doesNotHaveDuplicates().isSortedAccordingTo(Conditions.ASCENDING);
        assertThat(table).containsAll(TASK.cases().parse(Map.of("ma", "11.628", "re", "341500", "t_inf", "268.7")));
        assertThat(table).extracting(conditions -> conditions.get("ma")).contains(6.0, 17.6);
        assertThat(table).extracting(conditions -> conditions.get("re")).contains(1.4e5, 2.3e6);
        DoubleSummaryStatistics enthalpy = table.stream()
                .mapToDouble(conditions -> 1038.8 * conditions.get("t_inf")
                        + Nitrogen.vibrationalEnergy(conditions.get("t_inf"))
                        + Math.pow(ConeConditions.speed(conditions), 2) / 2)
                .summaryStatistics();
        assertThat(enthalpy.getMin()).isCloseTo(2e6, withinPercentage(1));
        assertThat(enthalpy.getMax()).isCloseTo(10e6, withinPercentage(1));
        assertThat(Split.standard(TASK, table).test()).containsExactly(3, 4, 8, 37, 38, 46);
    }

    @Test
    void aDensityAndASpeedGiveTheirMachAndReynoldsNumbers() {
        Conditions run35 = TASK.cases()
                .parse(Map.of("rho", "6.081e-4", "u", "2576", "t_inf", "102.2", "t_vib", "2711"))
                .get(0);
        assertThat(run35.get("ma")).isCloseTo(12.50, within(0.005));
        assertThat(run35.get("re")).isCloseTo(2.26e5, within(500.0));
        assertThat(ConeConditions.density(run35)).isCloseTo(6.081e-4, withinPercentage(1e-3));
        assertThat(TASK.cases().describe(run35)).isEqualTo("Ma 12.5, Re 226k, 102.2 K, Tv 2711 K");
    }

    @Test
    void theGridStartsOnTheWall() {
        Grid grid = TASK.grid();
        assertThat(List.of(grid.rows(), grid.columns())).containsExactly(17, 384);
        assertThat(grid.position(100).getY() / grid.position(100).getX())
                .isCloseTo(Math.tan(Math.toRadians(25)), within(1e-3));
        assertThat(grid.position(383).getY()).isCloseTo(0.130925, within(1e-7));
    }
}
