package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The rates of change of the transported scalars in closed, adiabatic cells, and their approximate derivatives. Each
 * array is indexed by scalar and row, and is in 1/s. The scalars after the atoms form a chain, such as the vibrational
 * levels, in which each exchanges only with its two neighbours and with the atoms.
 *
 * @param rates dφ/dt
 * @param stiffness −∂(dφ_k/dt)/∂φ_k
 * @param fromPrevious ∂(dφ_k/dt)/∂φ_(k−1)
 * @param fromNext ∂(dφ_k/dt)/∂φ_(k+1)
 * @param toAtoms ∂(dφ_0/dt)/∂φ_k
 */
public record SourceTerms(
        double[][] rates, double[][] stiffness, double[][] fromPrevious, double[][] fromNext, double[][] toAtoms) {
    public static SourceTerms zeros(int scalarCount, int length) {
        return new SourceTerms(
                new double[scalarCount][length],
                new double[scalarCount][length],
                new double[scalarCount][length],
                new double[scalarCount][length],
                new double[scalarCount][length]);
    }

    public SourceTerms withRates(double[][] otherRates) {
        return new SourceTerms(otherRates, stiffness, fromPrevious, fromNext, toAtoms);
    }

    /** Returns the arrays of all the derivatives. */
    public Stream<double[]> derivatives() {
        return Stream.of(stiffness, fromPrevious, fromNext, toAtoms).flatMap(Arrays::stream);
    }
}
