/**
 * All contact with DJL and libtorch.
 *
 * <p>A {@link transportbench.tensor.Graph} writes a TorchScript program, one line per operation, without loading any
 * native code. A {@link transportbench.tensor.Network} runs it and a {@link transportbench.tensor.Learner} trains it.
 * {@link transportbench.tensor.StepProgram} has the training step, and {@link transportbench.tensor.Hardware} describes the
 * machine.
 */
@NullMarked
package transportbench.tensor;

import org.jspecify.annotations.NullMarked;
