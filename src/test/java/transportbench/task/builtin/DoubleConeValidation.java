package transportbench.task.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.interpolation.LinearInterpolator;
import org.junit.jupiter.api.Test;
import transportbench.field.Conditions;
import transportbench.io.AtomicFiles;
import transportbench.io.SolverCheckpointFile;
import transportbench.plot.core.Curve;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;
import transportbench.plot.page.Page;
import transportbench.solver.hypersonic.HypersonicSolution;
import transportbench.solver.hypersonic.HypersonicSolver;
import transportbench.solver.hypersonic.WallFluxes;
import transportbench.solver.hypersonic.gas.TwoTemperatureNitrogen;

/**
 * Solves CUBRC Run 35 on four meshes, and compares it with Holden and Wadhams's measurements. It is not part of
 * {@code mvn verify}: {@code mvn test -Dtest=DoubleConeValidation -Dreference=FOLDER}. It draws
 * {@code target/cone-grids.png}.
 */
class DoubleConeValidation {
    private static final int STANDARD = 512;
    private static final Conditions RUN_35 = Tasks.named("double-cone")
            .cases()
            .parse(Map.of("rho", "6.081e-4", "u", "2576", "t_inf", "102.2", "t_vib", "2711"))
            .get(0);

    private static WallFluxes solve(int columns) {
        ThreadMXBean thread = ManagementFactory.getThreadMXBean();
        long start = thread.getCurrentThreadCpuTime();
        SolverCheckpointFile checkpoint =
                new SolverCheckpointFile(Path.of("target", "run35-" + columns + ".checkpoint"));
        HypersonicSolution solution = new HypersonicSolver(
                        ConeSolverFactory.problem(RUN_35, new TwoTemperatureNitrogen()), columns, List.of(), checkpoint)
                .solve(() -> false, fraction -> {})
                .orElseThrow();
        checkpoint.delete();
        WallFluxes loads = solution.loads();
        System.out.printf(
                "| %d x %d | %.2f | %.0f | %.1f | %.0f | %.0f | %s |%n",
                columns,
                columns / 4,
                1e3 * loads.separationX(),
                loads.pressure()[loads.peakPressureFace()],
                1e3 * loads.x()[loads.peakPressureFace()],
                peakHeatFlux(loads) / 1e3,
                (thread.getCurrentThreadCpuTime() - start) / 1e9,
                Objects.toString(solution.unsteadiness(), "steady"));
        return loads;
    }

    /** Returns the highest heat flux on the second cone. At the sharp tip, it grows without limit on finer meshes. */
    private static double peakHeatFlux(WallFluxes loads) {
        return IntStream.range(0, loads.x().length)
                .filter(face -> loads.x()[face] > 0.093 && loads.x()[face] < 0.15)
                .mapToDouble(face -> loads.heatFlux()[face])
                .max()
                .orElseThrow();
    }

    /** Returns the largest relative difference from the gauges between two axial positions, given in millimetres. */
    private static double maxRelativeDifference(String file, WallFluxes loads, double[] values, double from, double to)
            throws IOException {
        UnivariateFunction computed = new LinearInterpolator().interpolate(loads.x(), values);
        double worst = Files.readAllLines(Path.of(System.getProperty("reference"), "double-cone", file)).stream()
                .skip(1)
                .map(line -> line.split(","))
                .map(cells -> new double[] {Double.parseDouble(cells[2]), Double.parseDouble(cells[3])})
                .filter(gauge -> Math.round(gauge[0]) >= from && Math.round(gauge[0]) <= to)
                .mapToDouble(gauge -> Math.abs(computed.value(gauge[0] / 1e3) / gauge[1] - 1))
                .max()
                .orElseThrow();
        System.out.printf("%s, %.0f to %.0f mm: %.1f%%%n", file, from, to, 100 * worst);
        return worst;
    }

    @Test
    void run35AgreesWithTheMeasurements() throws IOException {
        Map<Integer, WallFluxes> meshes = new LinkedHashMap<>();
        List<Curve> curves = new ArrayList<>();
        for (int columns = 128; columns <= Integer.getInteger("finest", 1024); columns *= 2) {
            WallFluxes loads = solve(columns);
            meshes.put(columns, loads);
            curves.add(new Curve(
                    columns + " x " + columns / 4,
                    new Color(Theme.seriesRgb(curves.size())),
                    new Curve.Style(new BasicStroke(1.4f), true, true),
                    loads.x(),
                    loads.pressure()));
        }
        LineChart chart = new LineChart(
                new LineChart.Axis("x [m]", false),
                new LineChart.Axis("wall pressure [Pa]", false),
                curves,
                List.of(),
                Theme.LIGHT,
                Double.NaN);
        AtomicFiles.write(Path.of("target", "cone-grids.png"), new Page(chart, 720, 320).bytes(Page.Format.PNG));

        WallFluxes loads = meshes.get(STANDARD);
        assertThat(maxRelativeDifference("run35_pressure.csv", loads, loads.pressure(), 15, 52))
                .isLessThan(0.12);
        assertThat(maxRelativeDifference("run35_pressure.csv", loads, loads.pressure(), 75, 96))
                .isLessThan(0.15);
        assertThat(maxRelativeDifference("run35_heat_flux.csv", loads, loads.heatFlux(), 15, 52))
                .isLessThan(0.2);
        assertThat(loads.separationX()).isBetween(0.055, 0.070);
        assertThat(loads.pressure()[loads.peakPressureFace()]).isBetween(4400.0, 7500.0);
        assertThat(loads.x()[loads.peakPressureFace()]).isCloseTo(0.113, within(0.005));
    }
}
