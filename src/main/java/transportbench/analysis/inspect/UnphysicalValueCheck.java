package transportbench.analysis.inspect;

import java.util.Arrays;
import java.util.BitSet;
import transportbench.field.FlowCase;
import transportbench.field.GridIndex;
import transportbench.field.Quantity;
import transportbench.task.FieldSet;

/** Finds values that are not finite, and densities, pressures and temperatures that are not positive. */
record UnphysicalValueCheck(ReferenceFlow referenceFlow) {
    /** Reports unphysical values, and returns whether all values are finite, which the other checks require. */
    boolean examine(FlowCase prediction, InspectionBuilder report) {
        FieldSet fields = referenceFlow.task().fields();
        int[] fluid = prediction.domain().fluidCells().toArray();
        BitSet unphysical = new BitSet();
        boolean allFinite = true;
        for (Quantity quantity : fields.all()) {
            boolean positive = Inspector.mustBePositive(quantity)
                    && !fields.isReferenceOnly(quantity)
                    && !referenceFlow.signed(quantity.name());
            if (positive || fields.learned().contains(quantity)) {
                float[] values = fields.valuesIn(prediction, quantity.name()).values();
                float[] reference = referenceFlow.field(quantity.name()).values();
                int[] nonFinite = Arrays.stream(fluid)
                        .filter(cell -> !Float.isFinite(values[cell]))
                        .toArray();
                // Zero is not an error where the reference itself is a vacuum.
                int[] cells = nonFinite.length > 0
                        ? nonFinite
                        : Arrays.stream(fluid)
                                .filter(cell -> positive && values[cell] <= 0 && reference[cell] > 0)
                                .toArray();
                allFinite &= nonFinite.length == 0;
                // Cells that were already reported, such as a pressure derived from a wrong density, give no second
                // finding.
                if (Arrays.stream(cells).anyMatch(cell -> !unphysical.get(cell))) {
                    report.addFinding(finding(quantity, cells, values, fluid.length));
                }
                Arrays.stream(cells).forEach(unphysical::set);
            }
        }
        report.putMetric(ArtifactMetric.UNPHYSICAL, (double) unphysical.cardinality() / fluid.length);
        return allFinite;
    }

    private Finding finding(Quantity quantity, int[] cells, float[] values, int fluidCells) {
        int lowest = Arrays.stream(cells)
                .reduce((best, cell) -> values[cell] < values[best] ? cell : best)
                .orElseThrow();
        GridIndex location = GridIndex.of(referenceFlow.grid(), lowest);
        String extent = "%s of %s cells (%s)"
                .formatted(cells.length, fluidCells, ReferenceFlow.formatPercent((double) cells.length / fluidCells));
        String text = Float.isFinite(values[lowest])
                ? "%s is at or below zero in %s, down to %s"
                        .formatted(quantity.title(), extent, referenceFlow.formatValue(quantity.name(), values[lowest]))
                : "%s is not a number in %s".formatted(quantity.title(), extent);
        // The severity is the root mean square relative error if each such value is 100% wrong.
        double severity = Math.sqrt((double) cells.length / values.length);
        return new Finding(
                ArtifactMetric.UNPHYSICAL,
                text,
                severity,
                quantity.name(),
                location,
                referenceFlow.cut(location, new GridIndex(0, 1)));
    }
}
