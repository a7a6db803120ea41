package transportbench.run;

import transportbench.model.Architecture;
import transportbench.model.TensorLayout;
import transportbench.model.UserModule;
import transportbench.task.Split;

/**
 * Estimates how much GPU memory a training run needs.
 *
 * @param activations the number of values that the forward pass computes for one micro-batch
 * @param dataValues the number of values in all training and validation cases
 */
public record GpuMemoryEstimate(long parameters, long activations, long dataValues) {
    public static final GpuMemoryEstimate NONE = new GpuMemoryEstimate(0, 0, 0);

    /** A user's module has unknown activations, so it asks for more than any card has, and waits for an idle one. */
    private static final GpuMemoryEstimate WHOLE_CARD = new GpuMemoryEstimate(0, 1L << 40, 0);

    /** The memory of the CUDA context, including the kernels and workspaces of cuBLAS and cuDNN. */
    private static final long CONTEXT_BYTES = 1L << 30;

    /** The backward pass and the allocator's cache need about as much again as the forward pass. */
    private static final double ACTIVATION_COPIES = 2;

    /** The weights, their gradient, Adam's two moments and one working copy. */
    private static final int WEIGHT_COPIES = 5;

    /** The data stays on the GPU if it fits in this fraction of the free memory, and is streamed otherwise. */
    public static final double RESIDENT_DATA_FRACTION = 0.25;

    /** Each case has a mask and the curriculum's weights beside its geometry and its fields. */
    private static final int LOSS_WEIGHT_CHANNELS = 2;

    /** Returns the GPU memory that the run needs if {@code freeBytes} are free when it starts. */
    public long requiredBytes(long freeBytes) {
        long data = Float.BYTES * dataValues;
        return CONTEXT_BYTES
                + Math.round(Float.BYTES * ACTIVATION_COPIES * (double) activations)
                + Float.BYTES * WEIGHT_COPIES * parameters
                + ((double) data <= RESIDENT_DATA_FRACTION * (double) freeBytes ? data : 0);
    }

    public static GpuMemoryEstimate of(RunManifest run) {
        if (run.module() != null) {
            return WHOLE_CARD;
        }
        return of(
                run.parameters(),
                activationsPerCase(run)
                        * Math.min(run.compute().chunk(), run.protocol().batch()),
                run.encoder().layout(),
                run.split());
    }

    /** Returns the estimate for a plan, whose model must be a neural network. */
    public static GpuMemoryEstimate of(TrainingPlan plan) {
        if (plan.model() instanceof UserModule) {
            return WHOLE_CARD;
        }
        TensorLayout layout =
                plan.config().layout(plan.dataset().task(), plan.dataset().grid());
        long perCase = ((Architecture) plan.model())
                .build(layout, plan.sizes())
                .builder()
                .activationsPerCase();
        return of(
                plan.parameters(),
                perCase * Math.min(plan.deviceConfig().chunk(), plan.config().batch()),
                layout,
                plan.split());
    }

    private static GpuMemoryEstimate of(long parameters, long activations, TensorLayout layout, Split split) {
        long cases = (long) split.train().size() + split.validation().size();
        long channels = (long) layout.geometry() + layout.fields() + LOSS_WEIGHT_CHANNELS;
        return new GpuMemoryEstimate(parameters, activations, cases * channels * layout.rows() * layout.columns());
    }

    /** Returns the number of activations for one case, or 0 unless the model is one of our networks. */
    public static long activationsPerCase(RunManifest run) {
        return run.kind() instanceof RunKind.Network network
                ? network.architecture()
                        .build(run.encoder().layout(), run.sizes())
                        .builder()
                        .activationsPerCase()
                : 0;
    }
}
