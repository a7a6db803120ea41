/** What the user assembles from datasets and runs: the workspace, evaluations and comparisons. */
@NullMarked
package transportbench.study;

import org.jspecify.annotations.NullMarked;
