package transportbench.model;

/** A classical model that every leaderboard fits for itself, to give the other errors a scale. */
public interface Baseline extends FittedModel {}
