/**
 * Line relaxation of the linearised equations. {@link transportbench.solver.hypersonic.linear.BlockLineSolver} solves for the flow, and {@link transportbench.solver.hypersonic.linear.ScalarLineSolver} for the transported scalars.
 */
@NullMarked
package transportbench.solver.hypersonic.linear;

import org.jspecify.annotations.NullMarked;
