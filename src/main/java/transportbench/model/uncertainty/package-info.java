/**
 * Adds wall loads and calibrated error bars to a model's fields. An {@link Estimator} makes an {@link Estimate}, and a
 * {@link Calibration} holds what held-out training cases showed about the model's errors.
 */
@NullMarked
package transportbench.model.uncertainty;

import org.jspecify.annotations.NullMarked;
