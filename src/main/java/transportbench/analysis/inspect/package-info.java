/**
 * The inspector: what is wrong with a prediction, where, and by how much. Shocks and peaks are measured in the pressure,
 * and patterns in every learned field. Only what stands above the reference's noise and the grid's resolution is a finding.
 */
@NullMarked
package transportbench.analysis.inspect;

import org.jspecify.annotations.NullMarked;
