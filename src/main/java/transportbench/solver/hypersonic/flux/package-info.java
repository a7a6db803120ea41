/**
 * The fluxes through a line of faces, and their Jacobians. Start with {@link transportbench.solver.hypersonic.flux.FaceFlux}.
 *
 * <p>Each quantity is an array with one value for each row of the mesh, and each loop computes one formula for all rows. The JIT compiler vectorises a loop only if it is short, has no branch, and indexes all its arrays alike. So the loops must not be merged, and a neighbouring row is reached through a shifted copy. The values in the ghost rows are computed too, and never used.
 */
@NullMarked
package transportbench.solver.hypersonic.flux;

import org.jspecify.annotations.NullMarked;
