/** The datasets, cases and runs that there are, and which of them the user has chosen. */
@NullMarked
package transportbench.ui.library;

import org.jspecify.annotations.NullMarked;
