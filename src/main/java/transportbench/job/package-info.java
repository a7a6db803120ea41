/**
 * Long work in worker processes.
 *
 * <p>A job is a dataset or run folder whose manifest plans more than the folder holds. Its worker writes only there,
 * and everyone else learns how it is going by looking there, so a job does not depend on whoever started it.
 */
@NullMarked
package transportbench.job;

import org.jspecify.annotations.NullMarked;
