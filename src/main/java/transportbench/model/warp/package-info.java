/**
 * Fits the {@code warp} model: it registers the training cases onto a template, and then interpolates the aligned flows
 * and their displacements with Gaussian processes. Start at {@link WarpFit}.
 */
@NullMarked
package transportbench.model.warp;

import org.jspecify.annotations.NullMarked;
