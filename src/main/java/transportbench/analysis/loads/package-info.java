/**
 * Computes what an engineer takes from a flow. A {@link WallFunction} gives the wall's pressure, shear and heat flux
 * from a predicted field, and {@link Loads} reduces them to drag, peak heating and the like.
 */
@NullMarked
package transportbench.analysis.loads;

import org.jspecify.annotations.NullMarked;
