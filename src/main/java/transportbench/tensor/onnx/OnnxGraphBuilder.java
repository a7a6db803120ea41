package transportbench.tensor.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import transportbench.tensor.graph.HostTensor;

/** Builds an ONNX graph node by node. A node or constant that repeats an earlier one is written only once. */
final class OnnxGraphBuilder {
    /** A tensor in the graph. */
    record Value(String name, DataType type) {}

    private static final String BATCH = "batch";

    private final GraphProto.Builder graph = GraphProto.newBuilder();
    private final Map<NodeProto, Value> nodes = new HashMap<>();
    private final Map<TensorProto, Value> constants = new HashMap<>();

    /** Declares the next input. A negative size is the batch's. */
    Value input(String name, int[] shape) {
        graph.addInput(declaration(name, shape));
        return new Value(name, DataType.FLOAT);
    }

    GraphProto build(Value result, String name, int[] shape) {
        graph.addNode(NodeProto.newBuilder()
                .setOpType("Identity")
                .addInput(result.name())
                .addOutput(name));
        return graph.addOutput(declaration(name, shape)).setName("network").build();
    }

    /** Appends a node whose result has the type of its first input. */
    Value node(String operator, Value... inputs) {
        return node(operator, List.of(inputs));
    }

    Value node(String operator, List<Value> inputs, AttributeProto... attributes) {
        return node(operator, inputs.get(0).type(), inputs, attributes);
    }

    Value cast(Value value, DataType type) {
        return value.type() == type ? value : node("Cast", type, List.of(value), attribute("to", type.getNumber()));
    }

    Value shape(Value value) {
        return node("Shape", DataType.INT64, List.of(value));
    }

    /** Returns the size of one axis, as a vector of length 1. */
    Value size(Value value, int axis) {
        return node("Gather", shape(value), integers(axis));
    }

    Value tensor(HostTensor tensor) {
        ByteBuffer bytes =
                ByteBuffer.allocate(Float.BYTES * tensor.values().length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(tensor.values());
        TensorProto.Builder proto = TensorProto.newBuilder().setRawData(ByteString.copyFrom(bytes));
        Arrays.stream(tensor.shape()).forEach(proto::addDims);
        return constant(proto, DataType.FLOAT);
    }

    Value integers(long... values) {
        TensorProto.Builder proto = TensorProto.newBuilder().addDims(values.length);
        Arrays.stream(values).forEach(proto::addInt64Data);
        return constant(proto, DataType.INT64);
    }

    Value scalar(double value, DataType type) {
        return type == DataType.DOUBLE
                ? constant(TensorProto.newBuilder().addDoubleData(value), type)
                : cast(constant(TensorProto.newBuilder().addFloatData((float) value), DataType.FLOAT), type);
    }

    static AttributeProto attribute(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value)
                .build();
    }

    static AttributeProto attribute(String name, String value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.STRING)
                .setS(ByteString.copyFromUtf8(value))
                .build();
    }

    static AttributeProto attribute(String name, long[] values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INTS)
                .addAllInts(Arrays.stream(values).boxed().toList())
                .build();
    }

    private Value node(String operator, DataType type, List<Value> inputs, AttributeProto... attributes) {
        NodeProto unnamed = NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(inputs.stream().map(Value::name).toList())
                .addAllAttribute(List.of(attributes))
                .build();
        return nodes.computeIfAbsent(unnamed, node -> {
            String name = "t" + graph.getNodeCount();
            graph.addNode(node.toBuilder().addOutput(name));
            return new Value(name, type);
        });
    }

    private Value constant(TensorProto.Builder unnamed, DataType type) {
        return constants.computeIfAbsent(unnamed.setDataType(type.getNumber()).build(), tensor -> {
            String name = "c" + graph.getInitializerCount();
            graph.addInitializer(tensor.toBuilder().setName(name));
            return new Value(name, type);
        });
    }

    private static ValueInfoProto declaration(String name, int[] shape) {
        ValueInfoProto.Builder info = ValueInfoProto.newBuilder().setName(name);
        TensorShapeProto.Builder axes = info.getTypeBuilder()
                .getTensorTypeBuilder()
                .setElemType(DataType.FLOAT_VALUE)
                .getShapeBuilder();
        for (int size : shape) {
            if (size < 0) {
                axes.addDimBuilder().setDimParam(BATCH);
            } else {
                axes.addDimBuilder().setDimValue(size);
            }
        }
        return info.build();
    }
}
