package transportbench.task;

/** Maps one input or field to order one: {@code (value - offset) / spread}, on the value's log10 if logarithmic. */
public record Scale(String name, boolean logarithmic, double offset, double spread) {
    public double apply(double value) {
        return ((logarithmic ? Math.log10(value) : value) - offset) / spread;
    }

    public double invert(double scaled) {
        double value = offset + spread * scaled;
        return logarithmic ? Math.pow(10, value) : value;
    }
}
