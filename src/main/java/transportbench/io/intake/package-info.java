/** From a user's files to a dataset: what each array means, the grid that they lie on, and the cases. */
@NullMarked
package transportbench.io.intake;

import org.jspecify.annotations.NullMarked;
