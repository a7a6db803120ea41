package transportbench.field;

/**
 * A named straight line through the flow, along which profiles are drawn.
 *
 * @param horizontal whether it runs along x at {@code y = position}, or along y at {@code x = position}
 */
public record Line(String title, boolean horizontal, double position) {}
