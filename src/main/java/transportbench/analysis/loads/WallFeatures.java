package transportbench.analysis.loads;

import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import transportbench.field.BodyOutline;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.GridIndex;
import transportbench.field.Parameter;
import transportbench.field.WallLoads;
import transportbench.task.FieldScaler;
import transportbench.task.Task;
import transportbench.task.scaling.FieldTransform;
import transportbench.task.scaling.PhysicalScaling;

/**
 * Describes the flow at each face of a wall by a few numbers: a constant, the case's parameters, their products if they
 * are few, and each scaled field averaged around the face at three radii.
 */
final class WallFeatures {
    /** The radii of the tent filters, in cells. */
    private static final double[] RADII = {1.2, 2.2, 4};

    private static final int MAX_PARAMETERS_WITH_PRODUCTS = 3;

    private final List<FieldTransform> fields;
    private final List<FieldScaler> parameters;
    private final WallLoads template;
    private final List<GridIndex> templatePlaces;

    WallFeatures(Task task, List<FlowCase> training, WallLoads template) {
        this.template = template;
        fields = PhysicalScaling.fit(task, training.stream());
        parameters = task.parameters().stream()
                .map(parameter -> scaler(parameter, training))
                .filter(scaler -> scaler.spread() > 0)
                .toList();
        templatePlaces = places(training.get(0).domain().grid(), template.x(), template.y());
    }

    private static FieldScaler scaler(Parameter parameter, List<FlowCase> training) {
        FieldScaler unscaled = new FieldScaler(parameter.name(), parameter.lowest() > 0, 0, 1);
        DoubleSummaryStatistics values = training.stream()
                .mapToDouble(flow -> unscaled.apply(flow.conditions().get(parameter.name())))
                .summaryStatistics();
        return new FieldScaler(
                parameter.name(), unscaled.logarithmic(), values.getAverage(), (values.getMax() - values.getMin()) / 2);
    }

    private static List<GridIndex> places(Grid grid, float[] x, float[] y) {
        if (!grid.isCurvilinear()) {
            return IntStream.range(0, x.length)
                    .mapToObj(face -> grid.indexAt(x[face], y[face]))
                    .toList();
        }
        List<Point2D> cells =
                IntStream.range(0, grid.cells()).mapToObj(grid::position).toList();
        return IntStream.range(0, x.length)
                .map(face -> IntStream.range(0, grid.cells())
                        .reduce((best, cell) -> cells.get(cell).distanceSq(x[face], y[face])
                                        < cells.get(best).distanceSq(x[face], y[face])
                                ? cell
                                : best)
                        .orElseThrow())
                .mapToObj(cell -> GridIndex.of(grid, cell))
                .toList();
    }

    /** Returns the faces' x and y. They follow the body's outline where the solver's do, since its shape may vary. */
    List<float[]> positions(Domain domain) {
        if (!followsOutline(domain)) {
            return List.of(template.x(), template.y());
        }
        BodyOutline body = domain.requireBody();
        float[] x = new float[body.faces()];
        float[] y = new float[body.faces()];
        for (int face = 0; face < x.length; face++) {
            x[face] = (float) body.middleX(face);
            y[face] = (float) body.middleY(face);
        }
        return List.of(x, y);
    }

    private boolean followsOutline(Domain domain) {
        return domain.body() != null && domain.requireBody().faces() == template.x().length;
    }

    /** Returns a constant and the scaled parameters. */
    double[] linearTerms(Conditions conditions) {
        return DoubleStream.concat(
                        DoubleStream.of(1),
                        parameters.stream().mapToDouble(scaler -> scaler.apply(conditions.get(scaler.name()))))
                .toArray();
    }

    /** Returns the features of each face. The first is the constant. */
    double[][] of(FlowCase flow) {
        double[] linear = linearTerms(flow.conditions());
        double[] ofCase = parameters.size() > MAX_PARAMETERS_WITH_PRODUCTS
                ? linear
                : IntStream.range(0, linear.length)
                        .mapToObj(i -> IntStream.range(i, linear.length).mapToDouble(j -> linear[i] * linear[j]))
                        .flatMapToDouble(Function.identity())
                        .toArray();
        List<float[]> positions = positions(flow.domain());
        List<GridIndex> places = followsOutline(flow.domain())
                ? places(flow.domain().grid(), positions.get(0), positions.get(1))
                : templatePlaces;
        double[][] features = places.stream()
                .map(place -> Arrays.copyOf(ofCase, ofCase.length + fields.size() * RADII.length))
                .toArray(double[][]::new);
        int next = ofCase.length;
        for (FieldTransform field : fields) {
            DoubleUnaryOperator encoding = field.encoding(flow.conditions());
            for (double radius : RADII) {
                for (int face = 0; face < features.length; face++) {
                    features[face][next] =
                            encoding.applyAsDouble(average(flow.field(field.name()), places.get(face), radius));
                }
                next++;
            }
        }
        return features;
    }

    /** Averages the fluid cells around a place, and widens the filter if none is within it. */
    private static double average(Field field, GridIndex place, double radius) {
        Grid grid = field.domain().grid();
        double sum = 0;
        double total = 0;
        for (int row = (int) Math.ceil(place.row() - radius); row < place.row() + radius; row++) {
            for (int column = (int) Math.ceil(place.column() - radius); column < place.column() + radius; column++) {
                int cell = grid.cellOrNone(row, column);
                if (cell >= 0 && field.domain().fluid()[cell]) {
                    double weight =
                            (radius - Math.abs(row - place.row())) * (radius - Math.abs(column - place.column()));
                    sum += weight * field.values()[cell];
                    total += weight;
                }
            }
        }
        return total > 0 || radius > grid.cells() ? sum / total : average(field, place, 2 * radius);
    }
}
