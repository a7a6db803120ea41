/** The comparison: contours, profiles and metrics of one case, linked by one camera, probe and colour range. */
@NullMarked
package transportbench.ui.compare;

import org.jspecify.annotations.NullMarked;
