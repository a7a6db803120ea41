package transportbench.tensor.runtime;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.tensor.device.Device;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.Weights;

/** Reads and writes named tensors in the safetensors format, which PyTorch also reads. */
public final class Safetensors {
    private static final int MAX_EXACT_FLOAT16_INTEGER = 2048;

    /** A constant with more values than this takes a large part of a small network's file. */
    private static final int LARGE_CONSTANT_SIZE = 50_000;

    private Safetensors() {}

    public static void write(Path file, Map<String, HostTensor> tensors) {
        write(file, tensors, (name, array) -> false);
    }

    /**
     * Writes the parameters in float16, which halves the file. A constant stays in float32 unless it holds only small
     * integers, which are exact in float16, or is a large table within [-1, 1], such as a DFT matrix.
     */
    public static void writeFloat16(Path file, Weights weights) {
        write(
                file,
                weights.named(),
                (name, array) -> name.startsWith(Weights.PARAMETER_PREFIX)
                        || areSmallIntegers(array.values())
                        || isLargeAndWithinUnitRange(array.values()));
    }

    /** Writes only the parameters in float16, for a model whose constants need their precision. */
    public static void writeFloat16Parameters(Path file, Weights weights) {
        write(file, weights.named(), (name, array) -> name.startsWith(Weights.PARAMETER_PREFIX));
    }

    /** Returns the weights as {@link #writeFloat16Parameters} would store them. */
    public static Weights withFloat16Parameters(Weights weights) {
        try (NDManager manager = Torch.newManager(Device.CPU)) {
            return new Weights(
                    weights.parameters().stream()
                            .map(array -> new HostTensor(
                                    array.shape(),
                                    Torch.upload(manager, array)
                                            .toType(DataType.FLOAT16, false)
                                            .toType(DataType.FLOAT32, false)
                                            .toFloatArray()))
                            .toList(),
                    weights.constants());
        }
    }

    private static boolean areSmallIntegers(float[] values) {
        return IntStream.range(0, values.length)
                .allMatch(k -> values[k] == Math.rint(values[k]) && Math.abs(values[k]) <= MAX_EXACT_FLOAT16_INTEGER);
    }

    private static boolean isLargeAndWithinUnitRange(float[] values) {
        return values.length > LARGE_CONSTANT_SIZE && NumberUtils.min(values) >= -1 && NumberUtils.max(values) <= 1;
    }

    private static void write(Path file, Map<String, HostTensor> tensors, BiPredicate<String, HostTensor> asFloat16) {
        try (NDManager manager = Torch.newManager(Device.CPU)) {
            NDList list = new NDList();
            tensors.forEach((name, values) -> {
                NDArray array = Torch.upload(manager, values)
                        .toType(asFloat16.test(name, values) ? DataType.FLOAT16 : DataType.FLOAT32, false);
                array.setName(name);
                list.add(array);
            });
            AtomicFiles.write(file, temporary -> {
                try (OutputStream out = Files.newOutputStream(temporary)) {
                    list.encode(out, NDList.Encoding.SAFETENSORS);
                }
            });
        }
    }

    public static Map<String, HostTensor> read(Path file) {
        byte[] bytes = AtomicFiles.read(file);
        // Check the header length in the first eight bytes, because DJL allocates that much without checking.
        if (bytes.length <= Long.BYTES
                || Long.compareUnsigned(
                                ByteBuffer.wrap(bytes)
                                        .order(ByteOrder.LITTLE_ENDIAN)
                                        .getLong(),
                                bytes.length)
                        > 0) {
            throw damaged(file);
        }
        NDManager manager = Torch.newManager(Device.CPU);
        try (manager) {
            return NDList.decode(manager, bytes).stream().collect(Collectors.toMap(NDArray::getName, Torch::download));
        } catch (RuntimeException e) {
            throw damaged(file);
        }
    }

    private static UserException damaged(Path file) {
        return AtomicFiles.damaged(file, "truncated, or not a safetensors file");
    }
}
