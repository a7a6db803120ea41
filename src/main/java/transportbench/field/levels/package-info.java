/**
 * The vibrational levels of N2, and their populations in a flow.
 */
@NullMarked
package transportbench.field.levels;

import org.jspecify.annotations.NullMarked;
