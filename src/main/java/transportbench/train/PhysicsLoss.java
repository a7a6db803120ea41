package transportbench.train;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import transportbench.analysis.Conservation;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Mapping;
import transportbench.field.Spot;
import transportbench.model.Encoder;
import transportbench.task.FieldScale;
import transportbench.task.Law;
import transportbench.task.Task;
import transportbench.tensor.Array;
import transportbench.tensor.Graph;
import transportbench.tensor.Tensor;

/** The square of {@link Conservation}'s error, as a part of a training's loss (the paper's Eq. 10). */
record PhysicsLoss(Task task, List<FieldScale> scales, double weight) {
    /** What the divergence takes of a difference along the columns and the rows, for x and then y; and of the flux itself. */
    private static final int STENCIL = 5;

    /** What a case adds to its example: the planes of the stencil, each law's weight, and the freestream values that vary. */
    Array planes(FlowCase reference) {
        Domain domain = reference.domain();
        Grid grid = domain.grid();
        Mapping mapping = new Mapping(grid);
        IntFunction<Point2D> byColumn = cell -> mapping.gradient(Spot.of(grid, cell), new Spot(0, 0.5));
        IntFunction<Point2D> byRow = cell -> mapping.gradient(Spot.of(grid, cell), new Spot(0.5, 0));
        List<IntToDoubleFunction> planes = new ArrayList<>(List.of(
                cell -> byColumn.apply(cell).getX(),
                cell -> byRow.apply(cell).getX(),
                cell -> byColumn.apply(cell).getY(),
                cell -> byRow.apply(cell).getY(),
                cell -> Law.spreading(grid, cell)));
        Conservation conservation = new Conservation(task, reference);
        // The whole loss is divided by the number of the fields' values, which this part makes up for.
        double factor = Math.sqrt((double) domain.fluidCells().count() * scales.size());
        for (Law law : task.laws()) {
            float[] weights = conservation.weights(law).values();
            planes.add(cell -> factor * weights[cell]);
        }
        for (FieldScale scale : varying()) {
            double value = scale.freestream().at(reference.conditions());
            planes.add(cell -> value);
        }
        int cells = grid.cells();
        return Array.of(
                k -> planes.get(k / cells).applyAsDouble(k % cells), 1, planes.size(), grid.rows(), grid.columns());
    }

    /** Declares a batch of {@link #planes} as the program's next argument, and sums the weighted squares. */
    Tensor sum(Tensor prediction, Tensor target) {
        int laws = task.laws().size();
        Tensor whole = prediction
                .graph()
                .input(
                        "physics",
                        Graph.BATCH,
                        STENCIL + laws + varying().size(),
                        prediction.size(2),
                        prediction.size(3));
        Tensor planes = inner(whole, 0, 0);
        Law.Arithmetic<Tensor> predicted = physical(prediction, whole);
        Law.Arithmetic<Tensor> reference = physical(target, whole);
        // The divergence is linear, so the residuals' difference is the divergence of the fluxes' difference.
        Function<Function<Law, String>, Tensor> excess =
                component -> fluxes(predicted, component).minus(fluxes(reference, component));
        Tensor alongX = excess.apply(Law::alongX);
        Tensor alongY = excess.apply(Law::alongY);
        List<Tensor> parts = List.of(
                difference(alongX, 0, 1),
                difference(alongX, 1, 0),
                difference(alongY, 0, 1),
                difference(alongY, 1, 0),
                inner(alongY, 0, 0));
        Tensor residual = IntStream.range(0, STENCIL)
                .mapToObj(k -> parts.get(k).times(planes.narrow(1, k, 1)))
                .reduce(Tensor::plus)
                .orElseThrow();
        return residual.times(planes.narrow(1, STENCIL, laws)).pow(2).sum().times(weight);
    }

    private Tensor fluxes(Law.Arithmetic<Tensor> fields, Function<Law, String> component) {
        return Tensor.concat(
                1, task.laws().stream().map(component).map(fields::evaluate).toArray(Tensor[]::new));
    }

    private List<FieldScale> varying() {
        return scales.stream().filter(scale -> scale.freestream().varies()).toList();
    }

    /** Undoes the scaling. */
    private Law.Arithmetic<Tensor> physical(Tensor scaled, Tensor planes) {
        List<Tensor> channels = scaled.narrow(1, 0, scales.size()).channels();
        Map<String, Tensor> fields = new HashMap<>();
        int plane = STENCIL + task.laws().size();
        for (FieldScale scale : scales) {
            Tensor value = Encoder.unscaled(scale, channels.get(fields.size()));
            fields.put(scale.name(), scale.freestream().varies() ? value.times(planes.narrow(1, plane++, 1)) : value);
        }
        return new Law.Arithmetic<>(
                name -> Objects.requireNonNull(fields.get(name)), Tensor::plus, Tensor::times, Tensor::over);
    }

    private static Tensor difference(Tensor image, int rows, int columns) {
        return inner(image, rows, columns).minus(inner(image, -rows, -columns));
    }

    /** An image without its outermost cells, seen from that many rows and columns further on. */
    private static Tensor inner(Tensor image, int rows, int columns) {
        return image.narrow(2, 1 + rows, image.size(2) - 2).narrow(3, 1 + columns, image.size(3) - 2);
    }
}
