/**
 * The window, with a sub-package per feature and each view beside its view model.
 *
 * <p>The FX thread only moves finished values into controls: reading, predicting and drawing happen on other threads.
 */
@NullMarked
package transportbench.ui;

import org.jspecify.annotations.NullMarked;
