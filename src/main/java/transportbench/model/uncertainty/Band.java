package transportbench.model.uncertainty;

/** The lower and upper ends of the interval around each of some predicted values. */
public record Band(float[] low, float[] high) {
    /** The share of the reference's values that the bands on show are meant to hold. */
    public static final double LEVEL = 0.9;

    public static final String TITLE = "90% band";
}
