package transportbench.plot;

/** The point whose values every panel shows. A pinned probe stays while the pointer moves on. */
public record Probe(double x, double y, boolean pinned) {}
