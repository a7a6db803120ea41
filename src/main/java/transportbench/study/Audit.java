package transportbench.study;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import transportbench.analysis.inspect.Finding;
import transportbench.analysis.inspect.Inspection;
import transportbench.analysis.inspect.Measure;

/**
 * What the inspector finds over a model's test cases.
 *
 * @param figures the mean of each one's magnitude, over the cases where it applies
 * @param findings the worst of each kind, worst first
 */
public record Audit(int cases, Map<Measure, Double> figures, List<Sighting> findings) {
    /** More test cases than this are thinned evenly. */
    static final int MOST_CASES = 32;

    /** A finding without its place, and the case that it is in. */
    public record Sighting(int index, Measure measure, String field, double severity, String text) {
        static Sighting of(int index, Finding finding) {
            return new Sighting(index, finding.measure(), finding.field(), finding.severity(), finding.text());
        }
    }

    /** From inspections by the index of their case. */
    static Audit of(Map<Integer, Inspection> inspections) {
        Map<Measure, Double> figures = inspections.values().stream()
                .flatMap(each -> each.figures().entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        () -> new EnumMap<>(Measure.class),
                        Collectors.averagingDouble(figure -> Math.abs(figure.getValue()))));
        Set<Measure> seen = EnumSet.noneOf(Measure.class);
        List<Sighting> findings = inspections.entrySet().stream()
                .flatMap(each -> each.getValue().findings().stream().map(finding -> Map.entry(each.getKey(), finding)))
                .sorted(Map.Entry.comparingByValue(Finding.WORST_FIRST))
                .filter(each -> seen.add(each.getValue().measure()))
                .map(each -> Sighting.of(each.getKey(), each.getValue()))
                .toList();
        return new Audit(inspections.size(), figures, findings);
    }
}
