package transportbench.solver.hypersonic.linear;

/**
 * One column's part of a linear system: {@code diagonal * Δ = R + upstream * Δ_upstream + ...}, with a term for each of a
 * cell's four neighbours.
 *
 * @param <T> the coefficients of all the column's rows
 */
public record Stencil<T>(T diagonal, T upstream, T downstream, T below, T above) {}
