package transportbench.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Outline;
import transportbench.field.Parameter;
import transportbench.task.FieldScale;
import transportbench.task.Freestream;
import transportbench.task.Kinetics;
import transportbench.task.Scale;
import transportbench.task.Task;
import transportbench.tensor.Array;
import transportbench.tensor.Graph;
import transportbench.tensor.Program;
import transportbench.tensor.Standalone;
import transportbench.tensor.Tensor;
import transportbench.tensor.Weights;

/** Writes a trained model as TorchScript that {@link Scripted} and PyTorch run alike: the {@link Encoder}'s work goes inside it. */
public final class Exported {
    private final Task task;
    private final Encoder encoder;
    private final Grid grid;
    private final Standalone file;
    private final Graph graph;
    private final Tensor parameters;
    private final Tensor mask;

    public Exported(Task task, Encoder encoder, Program program, Weights weights) {
        this.task = task;
        this.encoder = encoder;
        grid = encoder.grid();
        file = new Standalone(program, weights);
        graph = file.graph();
        parameters = graph.input("parameters", Graph.BATCH, task.parameters().size());
        mask = graph.input("mask", Graph.BATCH, 1, grid.rows(), grid.columns());
    }

    /** Of a model that predicts the distribution, it gives the moments. */
    public byte[] bytes(Tiling tiling) {
        // Rounded last, as the encoder does: an interpolation such as POD's magnifies a difference in the last bit.
        Tensor conditions = conditions().inSinglePrecision();
        Tensor geometry = encoder.input() == Input.DISTANCE ? Tensor.concat(1, mask, distance()) : mask;
        Array plane = encoder.coordinates();
        Tensor coordinates = graph.constant(k -> plane.values()[k], plane.shape());
        int[] patch = {
            Graph.BATCH,
            encoder.signature().fields(),
            tiling.rows().length(),
            tiling.columns().length()
        };
        Tensor result = Tensor.concat(
                2,
                tiling.rows().spans().stream()
                        .map(row -> Tensor.concat(
                                3,
                                tiling.columns().spans().stream()
                                        .map(column -> {
                                            UnaryOperator<Tensor> cut = image -> image.narrow(2, row.start(), patch[2])
                                                    .narrow(3, column.start(), patch[3]);
                                            return file.network(
                                                            patch,
                                                            conditions,
                                                            cut.apply(geometry),
                                                            cut.apply(coordinates))
                                                    .narrow(2, row.from() - row.start(), row.to() - row.from())
                                                    .narrow(
                                                            3,
                                                            column.from() - column.start(),
                                                            column.to() - column.from());
                                        })
                                        .toArray(Tensor[]::new)))
                        .toArray(Tensor[]::new));
        return file.returning(physical(result).times(mask));
    }

    private Tensor conditions() {
        if (encoder.input() == Input.OUTLINE) {
            return heights(IntStream.range(0, Input.VERTICES)
                            .map(k -> k * body(0).faces() / Input.VERTICES)
                            .toArray())
                    .times(1 / grid.cellHeight());
        }
        List<Scale> scales = encoder.parameters();
        if (encoder.input() != Input.PARAMETERS) {
            return parameters.narrow(1, 0, 0);
        }
        return Tensor.concat(
                1,
                IntStream.range(0, scales.size())
                        .mapToObj(k -> {
                            Scale scale = scales.get(k);
                            Tensor value = parameters.narrow(1, k, 1);
                            return (scale.logarithmic() ? value.log10() : value)
                                    .plus(-scale.offset())
                                    .times(1 / scale.divisor());
                        })
                        .toArray(Tensor[]::new));
    }

    /** The body whose parameters are all 0 but one. An outline's heights are linear in them, and its x is fixed. */
    private Outline body(int parameter) {
        Conditions unit = new Conditions(task.parameters().stream()
                .collect(Collectors.toMap(
                        Parameter::name, each -> task.parameters().indexOf(each) == parameter ? 1.0 : 0.0)));
        return task.domain(grid, unit).requireBody();
    }

    /** Of some of the outline's vertices: (batch, vertices). */
    private Tensor heights(int[] vertices) {
        List<Outline> bodies =
                IntStream.range(0, parameters.size(1)).mapToObj(this::body).toList();
        return parameters
                .inSinglePrecision()
                .matmul(graph.constant(
                        k -> bodies.get(k / vertices.length).y(vertices[k % vertices.length]),
                        bodies.size(),
                        vertices.length));
    }

    /** As {@link Input#distance}: to the nearest point of any face. */
    private Tensor distance() {
        Outline body = body(0);
        int faces = body.faces();
        Tensor start = heights(IntStream.range(0, faces).toArray()).reshape(Graph.BATCH, 1, faces);
        Tensor rise = heights(IntStream.rangeClosed(1, faces).toArray())
                .reshape(Graph.BATCH, 1, faces)
                .minus(start);
        Tensor run = graph.constant(face -> body.x(face + 1) - body.x(face), 1, 1, faces);
        Tensor x = graph.constant(cell -> grid.place(cell).getX(), 1, grid.cells(), 1)
                .minus(graph.constant(body::x, 1, 1, faces));
        Tensor y = graph.constant(cell -> grid.place(cell).getY(), 1, grid.cells(), 1)
                .minus(start);
        Tensor along = x.times(run)
                .plus(y.times(rise))
                .over(run.pow(2).plus(rise.pow(2)))
                .clamp(0, 1);
        return x.minus(along.times(run))
                .pow(2)
                .plus(y.minus(along.times(rise)).pow(2))
                .least()
                .pow(0.5)
                .times(1 / Math.max(grid.cellWidth(), grid.cellHeight()))
                .tanh()
                .reshape(Graph.BATCH, 1, grid.rows(), grid.columns())
                .times(mask.times(2).plus(-1));
    }

    private Tensor physical(Tensor result) {
        List<FieldScale> scales = encoder.fields();
        List<Tensor> fields = IntStream.range(0, scales.size())
                .mapToObj(k -> timesFreestream(
                        scales.get(k).freestream(), Encoder.unscaled(scales.get(k), result.narrow(1, k, 1))))
                .toList();
        return Tensor.concat(1, (encoder.modes() == 0 ? fields : integrals(fields)).toArray(Tensor[]::new));
    }

    private Tensor timesFreestream(Freestream freestream, Tensor field) {
        List<String> names = encoder.parameters().stream().map(Scale::name).toList();
        return freestream.factors().stream()
                .map(factor -> parameters
                        .narrow(1, names.indexOf(factor.parameter()), 1)
                        .plus(factor.shift())
                        .pow(factor.exponent()))
                .reduce(Tensor::times)
                .map(value -> field.times(value.inSinglePrecision().reshape(Graph.BATCH, 1, 1, 1)))
                .orElse(field);
    }

    /** The integrals of a distribution are sums of the fields, whose factors show in a flow of one field to each cell. */
    private List<Tensor> integrals(List<Tensor> fields) {
        Domain probe = Domain.open(new Grid(1, fields.size(), grid.bounds()));
        Map<String, float[]> units = new LinkedHashMap<>();
        task.fields()
                .forEach(each -> units.put(
                        each.name(),
                        Field.of(probe, cell -> cell == units.size() ? 1 : 0).values()));
        FlowCase factors = ((Kinetics.Recoverable) task.kinetics().orElseThrow())
                .integrals(new FlowCase(new Conditions(Map.of()), probe, units, null));
        return units.keySet().stream()
                .map(factors::values)
                .map(row -> IntStream.range(0, row.length)
                        .filter(k -> row[k] != 0)
                        .mapToObj(k -> fields.get(k).times(row[k]))
                        .reduce(Tensor::plus)
                        .orElseThrow())
                .toList();
    }
}
