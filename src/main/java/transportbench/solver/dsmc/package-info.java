/**
 * Direct simulation Monte Carlo of a steady plane flow around a body. {@link transportbench.solver.dsmc.DsmcSolver}
 * runs it; a {@code Flow} is one set of particles, which each step collides, samples, moves and sorts.
 */
@NullMarked
package transportbench.solver.dsmc;

import org.jspecify.annotations.NullMarked;
