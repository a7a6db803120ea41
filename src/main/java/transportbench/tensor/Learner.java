package transportbench.tensor;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains a program with Adam. Weights, the optimiser's state, the examples and the running loss stay on the device,
 * and a step only queues work there: it never waits for a result.
 */
public final class Learner implements AutoCloseable {
    /**
     * What is trained.
     *
     * @param network takes each example's inputs as a batch, then the shared inputs
     * @param window the rows and columns of the part of each image that the network sees
     * @param loss takes the network's result, each example's targets as a batch, then the step's numbers
     */
    public record Problem(Program network, List<Array> sharedInputs, int[] window, Program loss) {}

    /** The window of a stored example that starts at that row and column. */
    public record Pick(int example, int row, int column) {}

    /** One case. Each array has a first axis of size 1, along which batches are joined. */
    public record Example(List<Array> inputs, List<Array> targets) {
        public long bytes() {
            return Stream.concat(inputs.stream(), targets.stream())
                            .mapToLong(array -> array.values().length)
                            .sum()
                    * Float.BYTES;
        }
    }

    private static final String FIRST_MOMENT = "m";
    private static final String SECOND_MOMENT = "v";
    private static final String STEP = "step";
    private static final String LOSS = "loss";

    private record Stored(NDManager home, List<NDArray> inputs, List<NDArray> targets) {}

    private final NDManager device;
    private final NDManager host = Torch.manager(Device.CPU);
    private final Precision precision;
    private final int[] window;
    private final Script kernels;
    private final Script network;
    private final Script loss;
    private final List<NDArray> shared;
    private final List<NDArray> parameters;
    private final List<Array> constantValues;
    private final List<NDArray> constants;
    private final List<NDArray> firstMoments;
    private final List<NDArray> secondMoments;
    private final NDArray step;
    private final NDArray lossSum;
    private final Map<Integer, Stored> examples = new HashMap<>();
    private int added;

    /** Starts from a state: one from {@link #state}, or the named weights alone to start afresh */
    public Learner(Device where, Precision precision, Problem problem, Map<String, Array> state) {
        this.device = Torch.manager(where);
        this.precision = precision;
        window = problem.window();
        kernels = new Script(device, Kernels.PROGRAM);
        network = new Script(device, problem.network());
        loss = new Script(device, problem.loss());
        Weights weights = Weights.from(state);
        shared = cast(device, Torch.upload(device, problem.sharedInputs()));
        constantValues = weights.constants();
        constants = Torch.upload(device, constantValues);
        parameters = Torch.upload(device, weights.parameters());
        firstMoments = moments(Weights.group(state, FIRST_MOMENT));
        secondMoments = moments(Weights.group(state, SECOND_MOMENT));
        parameters.forEach(parameter -> parameter.setRequiresGradient(true));
        step = Torch.upload(device, state.getOrDefault(STEP, Array.vector(0)));
        lossSum = Torch.upload(device, state.getOrDefault(LOSS, Array.vector(0)));
    }

    /** Stores an example, on the device or on the host, and returns its number. They count up from 0. */
    public int add(Example example, boolean onDevice) {
        NDManager home = (onDevice ? device : host).newSubManager();
        examples.put(
                added, new Stored(home, Torch.upload(home, example.inputs()), Torch.upload(home, example.targets())));
        return added++;
    }

    /** Frees an example's memory. */
    public void forget(int example) {
        Objects.requireNonNull(examples.remove(example)).home().close();
    }

    /** Adds the gradient of some examples' loss to the gradient so far, and the loss to the running sum. */
    public void accumulate(List<Pick> batch, double... numbers) {
        try (NDManager scope = device.newSubManager()) {
            kernels.call(scope, "backward")
                    .tensors(List.of(loss(scope, batch, numbers, true), lossSum))
                    .run(true);
        }
    }

    /** Takes one step along the accumulated gradient, first shortened to the norm {@code clip} if that is positive. */
    public void update(double rate, double clip) {
        try (NDManager scope = device.newSubManager()) {
            kernels.call(scope, "adam")
                    .list(parameters)
                    .list(firstMoments)
                    .list(secondMoments)
                    .tensors(List.of(step))
                    .numbers(rate, clip)
                    .run(false);
        }
    }

    /** The loss of some examples, without learning from them. */
    public double evaluate(List<Pick> batch, double... numbers) {
        try (NDManager scope = device.newSubManager()) {
            return Torch.download(loss(scope, batch, numbers, false)).values()[0];
        }
    }

    /** The sum of the losses accumulated since the last call. */
    public double takeLoss() {
        double sum = Torch.download(lossSum).values()[0];
        lossSum.muli(0);
        return sum;
    }

    /** The gradient accumulated since the last update. */
    public List<Array> gradients() {
        try (NDManager scope = device.newSubManager()) {
            return Torch.download(
                    kernels.call(scope, "gradients").list(parameters).run(false));
        }
    }

    public Weights weights() {
        return new Weights(Torch.download(parameters), constantValues);
    }

    /** All that is needed to go on from here, on any device. */
    public Map<String, Array> state() {
        Map<String, Array> state = weights().named();
        state.putAll(Weights.named(FIRST_MOMENT, Torch.download(firstMoments)));
        state.putAll(Weights.named(SECOND_MOMENT, Torch.download(secondMoments)));
        state.put(STEP, Torch.download(step));
        state.put(LOSS, Torch.download(lossSum));
        return state;
    }

    @Override
    public void close() {
        device.close();
        host.close();
    }

    private NDArray loss(NDManager scope, List<Pick> batch, double[] numbers, boolean learning) {
        List<NDArray> common = shared.stream().allMatch(this::whole) ? shared : join(scope, batch, pick -> shared);
        List<NDArray> result = network.call(scope, "forward")
                .tensors(cast(scope, join(scope, batch, pick -> stored(pick).inputs())))
                .tensors(common)
                .list(cast(scope, parameters))
                .list(constants)
                .run(learning);
        if (precision == Precision.BFLOAT16) {
            result = kernels.call(scope, "widened").tensors(result).run(learning);
        }
        return loss.call(scope, "forward")
                .tensors(result)
                .tensors(join(scope, batch, pick -> stored(pick).targets()))
                .numbers(numbers)
                .run(learning)
                .head();
    }

    private Stored stored(Pick pick) {
        return Objects.requireNonNull(examples.get(pick.example()));
    }

    private List<NDArray> join(NDManager scope, List<Pick> batch, Function<Pick, List<NDArray>> part) {
        return IntStream.range(0, part.apply(batch.get(0)).size())
                .mapToObj(k -> kernels.call(scope, "join")
                        .list(batch.stream()
                                .map(pick -> crop(scope, part.apply(pick).get(k), pick))
                                .toList())
                        .tensors(List.of(parameters.get(0)))
                        .run(false)
                        .head())
                .toList();
    }

    private NDArray crop(NDManager scope, NDArray array, Pick pick) {
        return whole(array)
                ? array
                : kernels.call(scope, "crop")
                        .tensors(List.of(array))
                        .numbers(pick.row(), window[0], pick.column(), window[1])
                        .run(false)
                        .head();
    }

    /** Whether an array is no image, or one that fits the window. */
    private boolean whole(NDArray array) {
        long[] shape = array.getShape().getShape();
        return shape.length < 4 || (shape[2] == window[0] && shape[3] == window[1]);
    }

    /** DJL's own conversion to bfloat16 aborts the JVM, so a script does it. */
    private List<NDArray> cast(NDManager scope, List<NDArray> arrays) {
        return precision == Precision.FLOAT32 || arrays.isEmpty()
                ? arrays
                : kernels.call(scope, "narrowed").list(arrays).run(true);
    }

    private List<NDArray> moments(List<Array> saved) {
        return saved.isEmpty() ? parameters.stream().map(NDArray::zerosLike).toList() : Torch.upload(device, saved);
    }
}
