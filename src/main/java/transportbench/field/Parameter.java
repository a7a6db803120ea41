package transportbench.field;

/**
 * One input of a task, with the range that its solver accepts.
 *
 * @param logarithmic whether models see its logarithm
 */
public record Parameter(String name, String symbol, double lowest, double highest, boolean logarithmic) {}
