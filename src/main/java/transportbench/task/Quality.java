package transportbench.task;

/** How finely a solver resolves its problem. The task's grid stays the same. */
public enum Quality {
    DRAFT,
    STANDARD,
    FINE
}
