/**
 * The steady BGK equation in the lid-driven cavity, by discrete velocities. Conditions in, fields out.
 *
 * <p>Units: the side, the mean density, the wall temperature and sqrt(2 R T_wall) are 1. The third velocity is folded
 * into two reduced distributions: h carries mass, and b the energy of that third direction.
 */
@NullMarked
package transportbench.solver.dvm;

import org.jspecify.annotations.NullMarked;
