/**
 * Laminar, reacting flow past a pointed body of revolution, by finite volumes on a body-fitted mesh.
 * {@link transportbench.solver.hypersonic.HypersonicSolver} runs it; a {@code Relaxation} is one implicit step of a
 * {@code Flow}, and a {@code Gas} holds all the thermochemistry. Units are SI.
 */
@NullMarked
package transportbench.solver.hypersonic;

import org.jspecify.annotations.NullMarked;
