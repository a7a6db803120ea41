package transportbench.tensor;

/** The TorchScript source of a {@code forward} method and its helpers. It is opaque outside this package. */
public record Program(String source) {}
