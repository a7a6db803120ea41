/** What a benchmark task is: its parameters, fields, case table, split, normalisation and solver. */
@NullMarked
package transportbench.task;

import org.jspecify.annotations.NullMarked;
