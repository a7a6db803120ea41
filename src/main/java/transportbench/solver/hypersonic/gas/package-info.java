/**
 * The gas models of the hypersonic solver. {@link transportbench.solver.hypersonic.gas.ThermochemistryModel} is the
 * interface that the solver uses. {@link transportbench.solver.hypersonic.gas.TwoTemperatureNitrogen} and
 * {@link transportbench.solver.hypersonic.gas.StateToStateNitrogen} implement it for dissociating nitrogen.
 */
@NullMarked
package transportbench.solver.hypersonic.gas;

import org.jspecify.annotations.NullMarked;
