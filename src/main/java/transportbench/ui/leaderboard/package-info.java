/** Every run on the chosen dataset, ranked on its test cases beside the baselines. */
@NullMarked
package transportbench.ui.leaderboard;

import org.jspecify.annotations.NullMarked;
