package transportbench.study.view;

/** The two ends of a locked colour range. */
public record Limits(double low, double high) {
    public Limits {
        if (!span(low, high)) {
            throw new IllegalArgumentException("the range is empty");
        }
    }

    public Limits union(Limits other) {
        return new Limits(Math.min(low, other.low), Math.max(high, other.high));
    }

    /** Whether two numbers rise, by a step that colours can be spread over. */
    public static boolean span(double low, double high) {
        return low < high && Double.isFinite(high - low) && Double.isFinite(1 / (high - low));
    }
}
