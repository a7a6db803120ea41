/** Setting up a card: finding or downloading a CUDA libtorch, and proving it in a worker before it is offered. */
@NullMarked
package transportbench.job.gpu;

import org.jspecify.annotations.NullMarked;
