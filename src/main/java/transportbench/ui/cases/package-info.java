/** The runs' errors over all cases: their map, two runs' paired differences, and the way to the best or worst case. */
@NullMarked
package transportbench.ui.cases;

import org.jspecify.annotations.NullMarked;
