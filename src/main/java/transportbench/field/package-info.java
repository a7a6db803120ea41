/** Plain values: grids, masks, the parameters of a case and its fields. Arrays are row-major and never changed. */
@NullMarked
package transportbench.field;

import org.jspecify.annotations.NullMarked;
