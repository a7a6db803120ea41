package transportbench.tensor;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
     * @param loss takes the network's result, each example's targets as a batch, then the step's numbers
     */
    public record Problem(Program network, List<Array> sharedInputs, Program loss) {}

    /** One case. Each array has a first axis of size 1, along which batches are joined. */
    public record Example(List<Array> inputs, List<Array> targets) {
        public long bytes() {
            return Stream.concat(inputs.stream(), targets.stream())
                            .mapToLong(array -> array.values().length)
                            .sum()
                    * Float.BYTES;
        }
    }

    private static final Program KERNELS = new Program("""
            def join(self: __torch__.M, parts: List[Tensor], device: Tensor) -> Tensor:
              moved = annotate(List[Tensor], [])
              for part in parts:
                torch.append(moved, torch.to(part, ops.prim.device(device)))
              return torch.cat(moved)
            def narrowed(self: __torch__.M, arrays: List[Tensor]) -> List[Tensor]:
              result = annotate(List[Tensor], [])
              for array in arrays:
                torch.append(result, torch.to(array, 15))
              return result
            def widened(self: __torch__.M, array: Tensor) -> Tensor:
              return torch.to(array, 6)
            def backward(self: __torch__.M, loss: Tensor, total: Tensor) -> Tensor:
              torch.backward(loss)
              return torch.add_(total, torch.detach(loss))
            def gradients(self: __torch__.M, p: List[Tensor]) -> List[Tensor]:
              result = annotate(List[Tensor], [])
              for parameter in p:
                torch.append(result, ops.prim.grad(parameter))
              return result
            def adam(self: __torch__.M, p: List[Tensor], m: List[Tensor], v: List[Tensor], step: Tensor, rate: Tensor, clip: Tensor) -> Tensor:
              g = (self).gradients(p)
              if torch.gt(float(clip), 0.):
                norm = torch.linalg_vector_norm(torch.stack(torch._foreach_norm(g)))
                torch._foreach_mul_(g, torch.clamp(torch.mul(torch.reciprocal(torch.add(norm, 1e-6)), float(clip)), None, 1.))
              steps = torch.mul([torch.add_(step, 1)], torch.len(p))
              torch._fused_adam_(p, g, m, v, annotate(List[Tensor], []), steps, lr=float(rate), beta1=0.9, beta2=0.999, weight_decay=0., eps=1e-8, amsgrad=False, maximize=False)
              torch._foreach_zero_(g)
              return step
            """);
    private static final String FIRST_MOMENT = "m";
    private static final String SECOND_MOMENT = "v";
    private static final String STEP = "step";
    private static final String LOSS = "loss";

    private record Stored(List<NDArray> inputs, List<NDArray> targets) {}

    private final NDManager device;
    private final NDManager host = Torch.manager(Device.CPU);
    private final Precision precision;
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
    private final List<Stored> examples = new ArrayList<>();

    /** Starts from a state: one from {@link #state}, or the named weights alone to start afresh */
    public Learner(Device where, Precision precision, Problem problem, Map<String, Array> state) {
        this.device = Torch.manager(where);
        this.precision = precision;
        kernels = new Script(device, KERNELS);
        network = new Script(device, problem.network());
        loss = new Script(device, problem.loss());
        Weights weights = Weights.from(state);
        shared = cast(device, Torch.upload(device, problem.sharedInputs()));
        constantValues = weights.constants();
        constants = cast(device, Torch.upload(device, constantValues));
        parameters = Torch.upload(device, weights.parameters());
        firstMoments = moments(Weights.group(state, FIRST_MOMENT));
        secondMoments = moments(Weights.group(state, SECOND_MOMENT));
        parameters.forEach(parameter -> parameter.setRequiresGradient(true));
        step = Torch.upload(device, state.getOrDefault(STEP, Array.vector(0)));
        lossSum = Torch.upload(device, state.getOrDefault(LOSS, Array.vector(0)));
    }

    /** Stores an example under the next index: on the device, or on the host if the device has no room for it. */
    public void add(Example example, boolean onDevice) {
        NDManager home = onDevice ? device : host;
        examples.add(new Stored(Torch.upload(home, example.inputs()), Torch.upload(home, example.targets())));
    }

    /** Adds the gradient of some examples' loss to the gradient so far, and the loss to the running sum. */
    public void accumulate(List<Integer> batch, double... numbers) {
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
    public double evaluate(List<Integer> batch, double... numbers) {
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

    private NDArray loss(NDManager scope, List<Integer> batch, double[] numbers, boolean learning) {
        List<Stored> chosen = batch.stream().map(examples::get).toList();
        List<NDArray> result = network.call(scope, "forward")
                .tensors(cast(scope, join(scope, chosen, Stored::inputs)))
                .tensors(shared)
                .list(cast(scope, parameters))
                .list(constants)
                .run(learning);
        if (precision == Precision.BFLOAT16) {
            result = kernels.call(scope, "widened").tensors(result).run(learning);
        }
        return loss.call(scope, "forward")
                .tensors(result)
                .tensors(join(scope, chosen, Stored::targets))
                .numbers(numbers)
                .run(learning)
                .head();
    }

    private List<NDArray> join(NDManager scope, List<Stored> batch, Function<Stored, List<NDArray>> part) {
        return IntStream.range(0, part.apply(batch.get(0)).size())
                .mapToObj(k -> kernels.call(scope, "join")
                        .list(batch.stream()
                                .map(example -> part.apply(example).get(k))
                                .toList())
                        .tensors(List.of(parameters.get(0)))
                        .run(false)
                        .head())
                .toList();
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
