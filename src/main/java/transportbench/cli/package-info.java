/**
 * The command line. Results go to standard output and progress to standard error. A user's mistake gets one line and
 * a non-zero exit.
 */
@NullMarked
package transportbench.cli;

import org.jspecify.annotations.NullMarked;
