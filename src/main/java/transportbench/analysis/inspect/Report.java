package transportbench.analysis.inspect;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import transportbench.field.Spot;

/** Gathers an {@link Inspection} from the checks. */
final class Report {
    private final List<List<Spot>> fronts = new ArrayList<>();
    private final Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    private final List<Finding> findings = new ArrayList<>();

    void front(List<Spot> spots) {
        fronts.add(spots);
    }

    void figure(Measure measure, double value) {
        figures.put(measure, value);
    }

    void finding(Finding finding) {
        findings.add(finding);
    }

    Inspection inspection() {
        return new Inspection(
                fronts, figures, findings.stream().sorted(Finding.WORST_FIRST).toList());
    }
}
