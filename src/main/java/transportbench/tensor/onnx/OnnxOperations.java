package transportbench.tensor.onnx;

import static transportbench.tensor.onnx.OnnxGraphBuilder.attribute;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.onnx.OnnxGraphBuilder.Value;

/** Writes each operation of a network as the ONNX nodes that compute what libtorch does. */
final class OnnxOperations {
    /** The operator set that these nodes belong to. */
    static final int OPSET = 18;

    /** ONNX's types by libtorch's codes. */
    private static final Map<Integer, DataType> TYPES =
            Map.of(4, DataType.INT64, 6, DataType.FLOAT, 7, DataType.DOUBLE);

    private static final Pattern BATCH_SIZE = Pattern.compile("torch\\.size\\((.*), 0\\)");

    private final OnnxGraphBuilder graph;
    private final Map<String, Function<ProgramCall, Value>> operations = new HashMap<>();

    OnnxOperations(OnnxGraphBuilder graph) {
        this.graph = graph;
        defineArithmetic();
        defineLayers();
        defineShapes();
    }

    Value translate(ProgramCall call) {
        Function<ProgramCall, Value> operation = operations.get(call.operation());
        if (operation == null) {
            throw new IllegalArgumentException("no network uses the operation " + call.operation());
        }
        return operation.apply(call);
    }

    private void defineArithmetic() {
        for (String name : List.of("add", "sub", "mul", "div", "pow")) {
            operations.put(name, call -> binary(StringUtils.capitalize(name), call.tensor(0), operand(call, 1)));
        }
        for (String name : List.of("abs", "exp", "tanh")) {
            operations.put(name, call -> graph.node(StringUtils.capitalize(name), call.tensor(0)));
        }
        operations.put("log10", call -> withNumber("Div", graph.node("Log", call.tensor(0)), Math.log(10)));
        operations.put(
                "clamp", call -> binary("Min", binary("Max", call.tensor(0), operand(call, 1)), operand(call, 2)));
        operations.put("matmul", call -> binary("MatMul", call.tensor(0), call.tensor(1)));
        operations.put("sum", call -> reduce("ReduceSum", call));
        operations.put("amin", call -> reduce("ReduceMin", call));
        operations.put("to", call -> graph.cast(call.tensor(0), type(call.integer(1))));
        operations.put(
                "type_as", call -> graph.cast(call.tensor(0), call.tensor(1).type()));
    }

    private void defineLayers() {
        operations.put("gelu", call -> gelu(call.tensor(0)));
        operations.put("dense", this::dense);
        operations.put("attend", this::attend);
        operations.put("conv2d", call -> convolution("Conv", call));
        operations.put("conv_transpose2d", call -> convolution("ConvTranspose", call));
        operations.put(
                "grid_sampler",
                call -> graph.node(
                        "GridSample",
                        call.tensors(),
                        attribute("padding_mode", "border"),
                        attribute("align_corners", 1)));
        operations.put("avg_pool2d", this::averagePool);
        operations.put("upsample_nearest2d", call -> {
            long[] sizes = call.integers(1);
            return upsample(upsample(call.tensor(0), 2, sizes[0]), 3, sizes[1]);
        });
        // Both normalisations have PyTorch's epsilon of 1e-5 by default.
        operations.put("layer_norm", call -> graph.node("LayerNormalization", call.tensors()));
        operations.put("group_norm", this::groupNorm);
    }

    private void defineShapes() {
        operations.put("contiguous", call -> call.tensor(0));
        operations.put("reshape", call -> graph.node("Reshape", call.tensor(0), graph.integers(call.integers(1))));
        operations.put("permute", call -> permute(call.tensor(0), call.integers(1)));
        operations.put("expand", this::expand);
        operations.put(
                "narrow",
                call -> graph.node(
                        "Slice",
                        call.tensor(0),
                        graph.integers(call.integer(2)),
                        graph.integers((long) call.integer(2) + call.integer(3)),
                        graph.integers(call.integer(1))));
        operations.put("flip", this::flip);
        operations.put(
                "cat",
                call -> graph.node("Concat", promoted(call.list(0).tensors()), attribute("axis", call.integer(1))));
        operations.put("constant_pad_nd", call -> {
            long[] pads = call.integers(1);
            return graph.node("Pad", call.tensor(0), graph.integers(0, 0, pads[2], pads[0], 0, 0, pads[3], pads[1]));
        });
        operations.put(
                "index_select", call -> graph.node("Gather", call.tensors(), attribute("axis", call.integer(1))));
        operations.put("new_full", call -> graph.node("Expand", operand(call, 2), graph.integers(call.integers(1))));
        operations.put(
                "scatter",
                call -> graph.node(
                        "ScatterElements",
                        List.of(
                                call.tensor(0),
                                call.tensor(2),
                                graph.node("Expand", operand(call, 3), graph.shape(call.tensor(2)))),
                        attribute("axis", call.integer(1))));
    }

    /** Returns an argument that is a tensor, or else a number in the type of the first argument. */
    private Value operand(ProgramCall call, int index) {
        return call.isTensor(index)
                ? call.tensor(index)
                : graph.scalar(call.number(index), call.tensor(0).type());
    }

    private Value binary(String operator, Value left, Value right) {
        return graph.node(operator, promoted(List.of(left, right)));
    }

    private Value withNumber(String operator, Value left, double right) {
        return graph.node(operator, left, graph.scalar(right, left.type()));
    }

    /** Casts all values to float64 if one of them has that type, as libtorch does by itself. */
    private List<Value> promoted(List<Value> values) {
        return values.stream().anyMatch(value -> value.type() == DataType.DOUBLE)
                ? values.stream()
                        .map(value -> graph.cast(value, DataType.DOUBLE))
                        .toList()
                : values;
    }

    private static DataType type(int code) {
        return Optional.ofNullable(TYPES.get(code))
                .orElseThrow(() -> new IllegalArgumentException("no network uses the type " + code));
    }

    private Value reduce(String operator, ProgramCall call) {
        return graph.node(
                operator, List.of(call.tensor(0), graph.integers(call.integers(1))), attribute("keepdims", 0));
    }

    private Value permute(Value value, long... axes) {
        return graph.node("Transpose", List.of(value), attribute("perm", axes));
    }

    private Value gelu(Value x) {
        Value erf = graph.node("Erf", withNumber("Div", x, Math.sqrt(2)));
        return withNumber("Mul", binary("Mul", x, withNumber("Add", erf, 1)), 0.5);
    }

    private Value dense(ProgramCall call) {
        Value product = binary("MatMul", call.tensor(0), permute(call.tensor(1), 1, 0));
        return call.isTensor(2) ? binary("Add", product, call.tensor(2)) : product;
    }

    private Value attend(ProgramCall call) {
        Value queries = call.tensor(0);
        Value scale = graph.node("Sqrt", graph.cast(graph.size(queries, 3), queries.type()));
        Value scores = binary("MatMul", binary("Div", queries, scale), permute(call.tensor(1), 0, 1, 3, 2));
        Value biased = call.isTensor(3) ? binary("Add", scores, call.tensor(3)) : scores;
        return binary("MatMul", graph.node("Softmax", biased), call.tensor(2));
    }

    private Value convolution(String operator, ProgramCall call) {
        return graph.node(operator, call.tensors(), attribute("strides", call.integers(3)), pads(call.integers(4)));
    }

    private static AttributeProto pads(long[] padding) {
        return attribute("pads", ArrayUtils.addAll(padding, padding));
    }

    private Value averagePool(ProgramCall call) {
        long[] kernel = call.integers(1);
        Value mean = graph.node(
                "AveragePool",
                List.of(call.tensor(0)),
                attribute("kernel_shape", kernel),
                attribute("strides", call.integers(2)),
                pads(call.integers(3)),
                attribute("ceil_mode", call.flag(4) ? 1 : 0),
                attribute("count_include_pad", call.flag(5) ? 1 : 0));
        // A seventh argument is a divisor that takes the place of the kernel's size.
        return call.arguments().size() > 6 ? withNumber("Mul", mean, kernel[0] * kernel[1] / call.number(6)) : mean;
    }

    /** Picks the cells as libtorch does. ONNX's Resize rounds its positions differently, and may pick a neighbour. */
    private Value upsample(Value image, int axis, long size) {
        Value step = withNumber("Div", graph.cast(graph.size(image, axis), DataType.FLOAT), (double) size);
        Value positions = binary("Mul", graph.tensor(HostTensor.of(k -> k, (int) size)), step);
        return graph.node("Gather", List.of(image, graph.cast(positions, DataType.INT64)), attribute("axis", axis));
    }

    /** Normalises each group as an instance, since ONNX changed the meaning of its own operator between releases. */
    private Value groupNorm(ProgramCall call) {
        int groups = call.integer(1);
        Value normalised = graph.node(
                "InstanceNormalization",
                graph.node("Reshape", call.tensor(0), graph.integers(0, groups, -1)),
                graph.tensor(HostTensor.of(k -> 1, groups)),
                graph.tensor(HostTensor.of(k -> 0, groups)));
        Value image = graph.node("Reshape", normalised, graph.shape(call.tensor(0)));
        Value perChannel = graph.integers(-1, 1, 1);
        return binary(
                "Add",
                binary("Mul", image, graph.node("Reshape", call.tensor(2), perChannel)),
                graph.node("Reshape", call.tensor(3), perChannel));
    }

    /** ONNX keeps an axis whose new size is 1, where libtorch keeps one whose new size is -1. */
    private Value expand(ProgramCall call) {
        List<Value> sizes = new ArrayList<>();
        for (String size : call.list(1).arguments()) {
            Matcher batch = BATCH_SIZE.matcher(size);
            sizes.add(
                    batch.matches()
                            ? graph.size(call.variable(batch.group(1)), 0)
                            : graph.integers(Math.max(1, Long.parseLong(size))));
        }
        return graph.node("Expand", call.tensor(0), graph.node("Concat", sizes, attribute("axis", 0)));
    }

    private Value flip(ProgramCall call) {
        Value result = call.tensor(0);
        Value back = graph.integers(-1);
        for (long axis : call.integers(1)) {
            result = graph.node("Slice", result, back, graph.integers(Long.MIN_VALUE), graph.integers(axis), back);
        }
        return result;
    }
}
