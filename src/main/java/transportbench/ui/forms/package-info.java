/** The forms that start a simulation or a training. They check input with the same code as the command line. */
@NullMarked
package transportbench.ui.forms;

import org.jspecify.annotations.NullMarked;
