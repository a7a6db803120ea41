package transportbench.task;

import transportbench.field.FlowCase;
import transportbench.field.Noise;

/** Maps one input or field to order one: {@code (value - offset) / spread}, on the value's log10 if logarithmic. */
public record Scale(String name, boolean logarithmic, double offset, double spread) {
    public double apply(double value) {
        return ((logarithmic ? Math.log10(value) : value) - offset) / divisor();
    }

    public double invert(double scaled) {
        double value = offset + divisor() * scaled;
        return logarithmic ? Math.pow(10, value) : value;
    }

    /** The noise of this field in a cell of a flow, as a standard deviation in normalised space. */
    public double deviation(FlowCase flow, Noise noise, int cell) {
        double value = flow.values(name)[cell];
        return apply(value + noise.at(name, cell)) - apply(value);
    }

    /** Whether a value lies within one spread of the offset. */
    boolean spans(double value) {
        return Math.abs(apply(value)) <= (spread == 0 ? 0 : 1) + 1e-9;
    }

    /** A quantity that was constant in training has a spread of 0, and is only shifted. */
    public double divisor() {
        return spread == 0 ? 1 : spread;
    }
}
