package transportbench.study;

import java.util.Comparator;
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

    /** A finding, and the case that it is in. */
    public record Sighting(int index, Finding finding) {}

    /** From inspections by the index of their case. */
    static Audit of(Map<Integer, Inspection> inspections) {
        Map<Measure, Double> figures = inspections.values().stream()
                .flatMap(each -> each.figures().entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.averagingDouble(figure -> Math.abs(figure.getValue()))));
        Set<Measure> seen = EnumSet.noneOf(Measure.class);
        List<Sighting> findings = inspections.entrySet().stream()
                .flatMap(each ->
                        each.getValue().findings().stream().map(finding -> new Sighting(each.getKey(), finding)))
                .sorted(Comparator.comparing(Sighting::finding, Finding.WORST_FIRST))
                .filter(each -> seen.add(each.finding().measure()))
                .toList();
        return new Audit(inspections.size(), figures, findings);
    }
}
