package transportbench.tensor;

/** Where a training runs. */
public enum Device {
    CPU,
    CUDA
}
