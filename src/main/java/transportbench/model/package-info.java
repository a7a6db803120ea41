/**
 * Surrogates: one file per architecture or baseline, the layers that they share, and one registry.
 *
 * <p>Every model, classical or neural, ends as a program and its weights, so all are saved and run alike.
 */
@NullMarked
package transportbench.model;

import org.jspecify.annotations.NullMarked;
