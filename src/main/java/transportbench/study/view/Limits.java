package transportbench.study.view;

/** The two ends of a locked colour range. */
public record Limits(double low, double high) {
    public Limits {
        if (!(low < high && Double.isFinite(high - low))) {
            throw new IllegalArgumentException("the range is empty");
        }
    }
}
