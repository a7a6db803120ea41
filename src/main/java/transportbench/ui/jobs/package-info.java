/** The jobs that are running, waiting or stopped, with their controls. */
@NullMarked
package transportbench.ui.jobs;

import org.jspecify.annotations.NullMarked;
