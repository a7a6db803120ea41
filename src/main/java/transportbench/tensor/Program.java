package transportbench.tensor;

/** The TorchScript source of a {@code forward} method and its helpers. It is opaque outside this package. */
public record Program(String source) {
    /** Its source with another name for {@code forward}, to be called from another program. */
    String renamed(String method) {
        return source.replaceFirst("def forward", "def " + method);
    }
}
