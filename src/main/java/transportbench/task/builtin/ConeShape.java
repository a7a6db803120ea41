package transportbench.task.builtin;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.interpolation.LinearInterpolator;
import transportbench.field.BodyFittedCoordinates;
import transportbench.field.BodyOutline;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.Grid;
import transportbench.solver.hypersonic.GuessedFlow;
import transportbench.solver.hypersonic.HypersonicSolution;
import transportbench.solver.hypersonic.mesh.AxisymmetricBody;

/** The CUBRC 25°/55° double cone, and the benchmark's grid along it. Lengths are in metres. */
final class ConeShape {
    /** The x and radius of the tip, junction, shoulder and base, from MacLean and Holden, AIAA 2004-0529. */
    private static final double[] X = {0, 0.09208, 0.15369, 0.19368};

    private static final double[] R = {0, 0.04294, 0.130925, 0.130925};
    private static final int COLUMNS = 384;
    /**
     * The shock's largest distance from the wall over all the table's cases at draft quality, at equal steps along the
     * wall.
     */
    private static final double[] SHOCK_ENVELOPE = {
        0.0005, 0.0035, 0.011, 0.0186, 0.0265, 0.0325, 0.039, 0.039, 0.035, 0.032, 0.028, 0.0265, 0.0305, 0.0395, 0.06,
        0.085, 0.107
    };

    private static final double ENVELOPE_MARGIN = 1.2;

    static final AxisymmetricBody BODY = new AxisymmetricBody(X, R, new double[] {0, 26 / 64.0, 58 / 64.0, 1});
    static final BodyOutline OUTLINE = new BodyOutline(
            DoubleStream.concat(Arrays.stream(X), DoubleStream.of(X[X.length - 1]))
                    .toArray(),
            DoubleStream.concat(Arrays.stream(R), DoubleStream.of(0)).toArray());
    private static final BodyFittedCoordinates COORDINATES = coordinates();

    /** The grids that have been asked for, by their rows. Every dataset and run asks again for its own. */
    private static final Map<Integer, Grid> GRIDS = new ConcurrentHashMap<>();

    private ConeShape() {}

    /** Returns each grid cell as a distance along the wall and a height above it, at which the solver samples it. */
    static List<HypersonicSolution.Point> samplePoints(Grid grid) {
        return IntStream.range(0, grid.cells())
                .mapToObj(cell -> new HypersonicSolution.Point(
                        grid.x(cell % COLUMNS), grid.position(cell).distance(grid.position(cell % COLUMNS))))
                .toList();
    }

    /** Interpolates fields that are given on a grid of any number of rows, as far as its last row. */
    static GuessedFlow guess(List<double[]> values) {
        Grid grid = grid(values.get(0).length / COLUMNS);
        Domain domain = domain(grid);
        List<Field> fields = values.stream()
                .map(field -> Field.of(domain, cell -> field[cell]))
                .toList();
        Field heights = Field.of(domain, cell -> grid.position(cell).distance(grid.position(cell % COLUMNS)));
        return (distance, height) -> Optional.of(height / heights.at(distance, 1))
                .filter(fraction -> fraction <= 1)
                .map(fraction -> fields.stream()
                        .mapToDouble(field -> field.at(distance, fraction))
                        .toArray());
    }

    static Grid grid(int rows) {
        return GRIDS.computeIfAbsent(rows, unused -> Grid.bodyFitted(rows, BODY.length(), COORDINATES));
    }

    private static BodyFittedCoordinates coordinates() {
        double[] steps = new double[SHOCK_ENVELOPE.length];
        Arrays.setAll(steps, k -> k / (steps.length - 1.0));
        UnivariateFunction envelope = new LinearInterpolator().interpolate(steps, SHOCK_ENVELOPE);
        Function<ToDoubleBiFunction<AxisymmetricBody.WallPoint, Double>, List<Double>> perColumn =
                coordinate -> IntStream.range(0, COLUMNS)
                        .mapToDouble(column -> (column + 0.5) / COLUMNS)
                        .map(fraction -> coordinate.applyAsDouble(
                                BODY.at(fraction * BODY.length()), ENVELOPE_MARGIN * envelope.value(fraction)))
                        // Rounding to 0.1 µm makes the grid the same on every machine.
                        .mapToObj(value -> Math.rint(value * 1e7) / 1e7)
                        .toList();
        return new BodyFittedCoordinates(
                perColumn.apply((wall, height) -> wall.x()),
                perColumn.apply((wall, height) -> wall.r()),
                perColumn.apply((wall, height) -> wall.x() + height * wall.directionX()),
                perColumn.apply((wall, height) -> wall.r() + height * wall.directionR()));
    }

    /** Returns a domain in which every cell holds gas, since the grid lies on the body. */
    static Domain domain(Grid grid) {
        return new Domain(grid, Domain.allFluid(grid).fluid(), OUTLINE);
    }
}
