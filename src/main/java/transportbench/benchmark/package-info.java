/** The whole benchmark as one study: its plan, carrying that out here or on Slurm, and in {@code report} what it found. */
@NullMarked
package transportbench.benchmark;

import org.jspecify.annotations.NullMarked;
