package transportbench.model;

/** A model's size and training effort. */
public enum Preset {
    /** About 150k parameters and a few minutes on two cores. */
    QUICK,
    /** The paper's budget and protocol. */
    PAPER
}
