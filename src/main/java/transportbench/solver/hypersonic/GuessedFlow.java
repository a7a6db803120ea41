package transportbench.solver.hypersonic;

import java.util.Optional;

/** A guess of the density, the two velocities and the pressure, from which the solver can start. */
@FunctionalInterface
public interface GuessedFlow {
    /** Returns the four values at a distance along the wall and a height above it, or nothing beyond the guess. */
    Optional<double[]> at(double distance, double height);
}
