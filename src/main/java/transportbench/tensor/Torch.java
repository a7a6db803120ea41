package transportbench.tensor;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import transportbench.base.UserException;

/** The one door to DJL's PyTorch engine, which loads on first use and never touches the network. */
public final class Torch {
    static {
        // Unless told not to, DJL asks a cloud metadata address where it runs, and reports usage.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private Torch() {}

    /** The version of libtorch. */
    public static String version() {
        return engine().getVersion();
    }

    /** Sets how many threads libtorch uses. Results repeat bit for bit at the same count. */
    public static void useThreads(int threads) {
        engine();
        JniUtils.setNumThreads(threads);
    }

    /** Why this process cannot train on CUDA, if it cannot. */
    public static Optional<String> cudaProblem() {
        if (engine().hasCapability("CUDA")) {
            return Optional.empty();
        }
        if (Hardware.card().isEmpty()) {
            return Optional.of("nvidia-smi finds no NVIDIA card or driver");
        }
        String library = System.getenv("PYTORCH_LIBRARY_PATH");
        return Optional.of(
                library == null
                        ? "the bundled libtorch is for the CPU; set PYTORCH_LIBRARY_PATH and PYTORCH_FLAVOR to a CUDA build"
                        : "the libtorch at " + library + " has no CUDA support, or cannot use this driver");
    }

    public static void require(Device device) {
        if (device == Device.CUDA) {
            cudaProblem().ifPresent(problem -> {
                throw new UserException("CUDA is not available: " + problem + ". Use the device cpu, or see 'doctor'.");
            });
        }
    }

    /** Whether libtorch failed because the host or the card had no more memory. */
    public static boolean isOutOfMemory(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return failure instanceof EngineException
                && (message.contains("out of memory") || message.contains("can't allocate memory"));
    }

    /** A scope for native arrays; closing it frees them. */
    static NDManager manager(Device device) {
        require(device);
        return engine().newBaseManager(device == Device.CUDA ? ai.djl.Device.gpu() : ai.djl.Device.cpu());
    }

    /** A copy in libtorch's own memory, which is aligned alike every time and is freed without waiting for Java. */
    static NDArray upload(NDManager manager, Array array) {
        Shape shape = new Shape(Arrays.stream(array.shape()).asLongStream().toArray());
        try (NDArray borrowed = manager.create(FloatBuffer.wrap(array.values()), shape, DataType.FLOAT32)) {
            return borrowed.duplicate();
        }
    }

    static List<NDArray> upload(NDManager manager, List<Array> arrays) {
        return arrays.stream().map(array -> upload(manager, array)).toList();
    }

    static Array download(NDArray array) {
        try (NDManager scope = array.getManager().newSubManager()) {
            // DJL leaves its intermediate copies with the array's manager.
            scope.tempAttachAll(array);
            int[] shape = Arrays.stream(array.getShape().getShape())
                    .mapToInt(Math::toIntExact)
                    .toArray();
            return new Array(shape, array.toType(DataType.FLOAT32, false).toFloatArray());
        }
    }

    static List<Array> download(List<NDArray> arrays) {
        return arrays.stream().map(Torch::download).toList();
    }

    private static Engine engine() {
        try {
            return Engine.getEngine("PyTorch");
        } catch (EngineException | LinkageError e) {
            throw new UserException(
                    "libtorch does not load (%s); check that ~/.djl.ai can be written and that PYTORCH_LIBRARY_PATH, if set, is right."
                            .formatted(ExceptionUtils.getRootCause(e).getMessage()),
                    e);
        }
    }
}
