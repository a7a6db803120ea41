/** Scores and writes out a model's loads and error bars. Start at {@link EstimateScores}. */
@NullMarked
package transportbench.evaluation.loads;

import org.jspecify.annotations.NullMarked;
