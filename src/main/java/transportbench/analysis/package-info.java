/** Metrics and profiles. Pure functions of fields. */
@NullMarked
package transportbench.analysis;

import org.jspecify.annotations.NullMarked;
