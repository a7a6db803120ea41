/**
 * Lets a model steer the solver. A {@link Refinement} simulates the cases that {@link CaseSuggestions} proposes and
 * trains again, and a {@link WarmStart} gives a simulation its initial guesses.
 */
@NullMarked
package transportbench.refine;

import org.jspecify.annotations.NullMarked;
