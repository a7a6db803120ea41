package transportbench.tensor;

/** The TorchScript source of one {@code forward} method. It is opaque outside this package. */
public record Program(String source) {}
