/** The training protocol, the loop that carries it out, and the run folders that hold the result. */
@NullMarked
package transportbench.train;

import org.jspecify.annotations.NullMarked;
