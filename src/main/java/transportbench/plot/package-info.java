/** Figures, drawn with Java2D and without a display. The window and exported files show the same drawing. */
@NullMarked
package transportbench.plot;

import org.jspecify.annotations.NullMarked;
