/** A study's report: the paper's tables, figures and claims, from our runs. */
@NullMarked
package transportbench.benchmark.report;

import org.jspecify.annotations.NullMarked;
