/** Pieces that every part of the window uses. */
@NullMarked
package transportbench.ui.common;

import org.jspecify.annotations.NullMarked;
