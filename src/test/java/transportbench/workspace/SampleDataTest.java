package transportbench.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.analysis.DistributionError;
import transportbench.analysis.Profile;
import transportbench.analysis.VelocityFunction;
import transportbench.analysis.VelocitySection;
import transportbench.dataset.Dataset;
import transportbench.distribution.DistributionSource;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Unsteadiness;
import transportbench.field.VelocityDistribution;
import transportbench.model.inference.Surrogate;
import transportbench.run.Run;

class SampleDataTest {

    /** The shock of one unsteady sharp case sweeps past the grid's edge near the tip, which the docs say. */
    @ParameterizedTest
    @CsvSource({"double-cone, -1", "double-cone-sharp, 11"})
    void everyConeCaseIsPositiveAndHasItsShockInsideTheGrid(String name, int exception) {
        Dataset cones = Dataset.open(Fixtures.SAMPLES.resolve(name));
        Grid grid = cones.grid();
        assertThat(cones.cases()).hasSize(51).isEqualTo(cones.task().cases().table());
        assertThat(grid).isEqualTo(cones.task().grid());
        for (int index = 0; index < cones.size(); index++) {
            FlowCase flow = cones.read(index);
            float[] pressure = flow.values("p");
            float[] mach = flow.values("mach");
            assertThat(DoubleStream.concat(
                                    flow.field("rho").fluidValues(),
                                    flow.field("p").fluidValues())
                            .allMatch(value -> value > 0))
                    .isTrue();
            for (int column = index == exception ? 31 : 0; column < grid.columns(); column++) {
                int edge = grid.cell(grid.rows() - 1, column);
                assertThat((double) mach[edge])
                        .as("case %d, column %d", index, column)
                        .isCloseTo(flow.conditions().get("ma"), withinPercentage(0.5));
                int fixedColumn = column;
                assertThat(IntStream.range(0, grid.rows())
                                .anyMatch(row -> pressure[grid.cell(row, fixedColumn)] > 2 * pressure[edge]))
                        .isTrue();
            }
        }
    }

    @Test
    void atMostTenSharpConesAreMeansOverTime() {
        Dataset cones = Dataset.open(Fixtures.SAMPLES.resolve("double-cone-sharp"));

        assertThat(cones.grid().rows()).isEqualTo(65);
        assertThat(cones.finishedCases())
                .filteredOn(index -> cones.read(index).unsteadiness() instanceof Unsteadiness.Averaged)
                .hasSizeBetween(1, 10);
    }

    @Test
    void theShippedDistributionRunHalvesGradsErrorOnATestCase() {
        Run run = Run.open(Fixtures.SAMPLES.resolve("runs/cavity-fno-distribution"));
        Dataset dataset = Dataset.open(Fixtures.SAMPLES.resolve("cavity"));
        DistributionSource distributionSource = DistributionSource.require(dataset);
        FlowCase reference = distributionSource.withDistribution(
                dataset.read(run.manifest().split().firstTestCase()));
        try (Surrogate surrogate = run.load()) {
            FlowCase prediction = surrogate.predict(reference);
            Fixtures.assertIntegratesToItsFields(prediction, 1e-4);
            Grid velocityGrid = distributionSource.kinetics().velocityGrid(reference.conditions());
            List<DistributionError> errors = DistributionError.of(
                    reference,
                    List.of(
                            prediction.distributions(),
                            cell -> Optional.of(distributionSource
                                    .kinetics()
                                    .state(reference, cell)
                                    .gradDistribution(velocityGrid))));
            assertThat(errors.get(0).departureRelativeL2())
                    .isLessThan(errors.get(1).departureRelativeL2() / 2);
        }
    }

    @Test
    void theDistributionInsideTheShippedShockHasTwoPeaks() {
        Dataset shock = Dataset.open(Fixtures.SAMPLES.resolve("cylinder-shock"));
        VelocityDistribution inside =
                shock.read(0).samples().values().iterator().next();
        Profile marginal = VelocitySection.MARGINAL_U.of(VelocityFunction.DISTRIBUTION.of(inside), inside.moments());
        DoubleUnaryOperator at =
                u -> marginal.values()[(int) Math.round(inside.velocities().column(u))];
        // One peak is the freestream at 1908 m/s, and the other is the gas that has come to rest.
        assertThat(at.applyAsDouble(1908)).isGreaterThan(1.5 * at.applyAsDouble(1150));
        assertThat(at.applyAsDouble(-200)).isGreaterThan(1.2 * at.applyAsDouble(1150));
    }
}
