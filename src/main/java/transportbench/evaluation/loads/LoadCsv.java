package transportbench.evaluation.loads;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import transportbench.io.AtomicFiles;
import transportbench.io.Csv;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Estimate;

/** Collects the loads of predicted cases with their intervals, and writes them as a table beside the predictions. */
public final class LoadCsv {
    private static final String FILE = "loads.csv";

    private final List<Map<String, Double>> rows = new ArrayList<>();
    private boolean hasLoads;

    public void add(Estimate estimate) {
        Map<String, Double> row = new LinkedHashMap<>();
        estimate.task()
                .parameters()
                .forEach(parameter ->
                        row.put(parameter.name(), estimate.flow().conditions().get(parameter.name())));
        estimate.loads().forEach((load, value) -> {
            hasLoads = true;
            row.put(load.key(), value);
            if (estimate.calibration().isPresent()) {
                Optional<Band> band = estimate.band(load);
                row.put(
                        load.key() + "_low",
                        band.map(ends -> (double) ends.low()[0]).orElse(Double.NaN));
                row.put(
                        load.key() + "_high",
                        band.map(ends -> (double) ends.high()[0]).orElse(Double.NaN));
            }
        });
        rows.add(row);
    }

    /** Writes the table, unless the cases have no loads. */
    public void writeInto(Path folder) {
        if (hasLoads) {
            AtomicFiles.write(
                    folder.resolve(FILE),
                    Csv.table(
                            List.copyOf(rows.get(0).keySet()),
                            rows.stream()
                                    .map(row -> row.values().stream()
                                            .map(Csv::number)
                                            .toList())));
        }
    }
}
