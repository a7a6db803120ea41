package transportbench.task;

import java.util.DoubleSummaryStatistics;

/** How a {@link Scale} follows from the training values. */
public enum Scaling {
    /** Mean 0 and standard deviation 1. */
    STANDARDISED,
    /** Lowest value -1 and highest 1. */
    SYMMETRIC;

    /** Collects the values of one quantity, and then gives its scale. */
    final class Fit {
        private final String name;
        private final boolean logarithmic;
        private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        private double mean;
        private double squaredDeviations;

        private Fit(String name, boolean logarithmic) {
            this.name = name;
            this.logarithmic = logarithmic;
        }

        /** Welford's update, which keeps a small deviation beside a large mean. */
        void add(double physical) {
            double value = logarithmic ? Math.log10(physical) : physical;
            values.accept(value);
            double deviation = value - mean;
            mean += deviation / (double) values.getCount();
            squaredDeviations += deviation * (value - mean);
        }

        Scale scale() {
            boolean standardised = Scaling.this == STANDARDISED;
            double offset = standardised ? mean : (values.getMin() + values.getMax()) / 2;
            double spread = standardised
                    ? Math.sqrt(squaredDeviations / (double) values.getCount())
                    : (values.getMax() - values.getMin()) / 2;
            return new Scale(name, logarithmic, offset, spread);
        }
    }

    Fit fit(String name, boolean logarithmic) {
        return new Fit(name, logarithmic);
    }
}
