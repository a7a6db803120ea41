package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.dataset.SourceStore;
import transportbench.field.FlowCase;
import transportbench.field.Unsteadiness;
import transportbench.io.FolderKind;
import transportbench.io.Json;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.JobStatus;
import transportbench.model.inference.ModelContract;
import transportbench.run.ModuleShapes;
import transportbench.run.Run;
import transportbench.run.RunKind;
import transportbench.run.RunManifest;
import transportbench.run.TrustedModelFiles;
import transportbench.run.config.DeviceConfig;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.workspace.RunAnnotations;

@Command(
        name = "info",
        description = "Describe a dataset or a run. A dataset's case files are all read, so damage shows here.")
final class InfoCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", description = "A dataset's or a run's folder.")
    private Path folder;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    /** The drag and lift coefficients of a case, as they appear in the JSON output. */
    record CaseForces(int index, double drag, double lift) {}

    /** A time-averaged case, as it appears in the JSON output. */
    record AveragedCase(int index, double seconds, double pressureFluctuation) {}

    /** A case that is steady only by damping, as it appears in the JSON output. */
    record DampedCase(int index, double massResidual) {}

    /** Collects the facts about a folder, both as JSON values and as rows of a text table. */
    private static final class Facts {
        final Map<String, Object> values = new LinkedHashMap<>();
        final List<List<String>> lines = new ArrayList<>();

        void add(String key, Object value) {
            add(key, value, value.toString());
        }

        void add(String key, Object value, String text) {
            values.put(key, value);
            if (!text.isEmpty()) {
                lines.add(List.of(key.replace('_', ' '), text));
            }
        }
    }

    @Override
    public Integer call() {
        FolderKind kind = FolderKind.of(folder);
        Facts facts = new Facts();
        facts.add("kind", kind, EnumNames.of(kind));
        switch (kind) {
            case DATASET -> describe(Dataset.open(folder), facts);
            case RUN -> describe(Run.open(folder), facts);
        }
        JobStatus status = new Job(folder).status();
        String progress = " at %d of %d. %s".formatted(status.done(), status.total(), status.detail());
        facts.add(
                "state",
                status.state(),
                EnumNames.of(status.state()) + (status.state() == JobState.DONE ? "" : progress));
        out().println(json ? Json.text(facts.values) : TextTable.of(facts.lines));
        return 0;
    }

    private static void describe(Dataset dataset, Facts facts) {
        Task task = dataset.task();
        List<Integer> present = dataset.finishedCases();
        Split split = dataset.standardSplit();
        facts.add("task", task.name());
        facts.add("cases", dataset.size());
        facts.add("cases_done", present.size());
        facts.add(
                "conditions",
                dataset.cases(),
                task.parameters().stream()
                        .map(parameter -> range(
                                parameter.name(),
                                dataset.cases().stream().mapToDouble(conditions -> conditions.get(parameter.name())),
                                12))
                        .collect(Collectors.joining(", ")));
        facts.add(
                "grid",
                dataset.grid(),
                dataset.grid().rows() + " x " + dataset.grid().columns());
        describeFields(dataset, facts);
        if (dataset.origin() instanceof DatasetProvenance.Imported imported) {
            facts.add("notes", imported.notes(), String.join(" ", imported.notes()));
        }
        SourceStore.roundTrip(dataset, present)
                .ifPresent(
                        error -> facts.add("resampling_error", error.summary(), error + " (" + error.byField() + ")"));
        facts.add("origin", dataset.origin(), dataset.origin().describe(task));
        facts.add("split", split, split.toString());
        facts.add("module_shapes", ModuleShapes.of(dataset));
        List<CaseForces> forces = new ArrayList<>();
        List<AveragedCase> averaged = new ArrayList<>();
        List<DampedCase> damped = new ArrayList<>();
        for (int index : present) {
            FlowCase flow = dataset.read(index);
            Optional.ofNullable(flow.forces())
                    .ifPresent(force -> forces.add(new CaseForces(index, force.drag(), force.lift())));
            if (flow.unsteadiness() instanceof Unsteadiness.Averaged average) {
                averaged.add(new AveragedCase(index, average.seconds(), average.fluctuation()));
            } else if (flow.unsteadiness() instanceof Unsteadiness.Damped steady) {
                damped.add(new DampedCase(index, steady.massResidual()));
            }
        }
        if (!damped.isEmpty()) {
            facts.add(
                    "steady_by_damping",
                    damped,
                    damped.stream().map(entry -> "case " + entry.index()).collect(Collectors.joining(", ")));
        }
        if (!averaged.isEmpty()) {
            facts.add(
                    "averaged_in_time",
                    averaged,
                    averaged.stream().map(entry -> "case " + entry.index()).collect(Collectors.joining(", ")));
        }
        if (!forces.isEmpty()) {
            facts.add(
                    "force_coefficients",
                    forces,
                    range("drag", forces.stream().mapToDouble(CaseForces::drag), 4) + ", "
                            + range("lift", forces.stream().mapToDouble(CaseForces::lift), 2));
        }
        if (present.size() == dataset.size()) {
            facts.add("fingerprint", dataset.fingerprint());
        }
        facts.add("coordinates_fingerprint", dataset.coordinatesFingerprint());
    }

    private static void describeFields(Dataset dataset, Facts facts) {
        Task task = dataset.task();
        List<String> inputs = new ModelContract(task).inputs();
        List<String> fields = dataset.fieldNames().stream()
                .filter(name -> !inputs.contains(name))
                .toList();
        facts.add("fields", fields, String.join(" ", fields));
        if (!inputs.isEmpty()) {
            facts.add("inputs", inputs, String.join(" ", inputs));
        }
        Map<String, String> units = new LinkedHashMap<>(Map.of("x", task.lengthUnit()));
        dataset.manifest().fields().forEach(field -> units.put(field.name(), field.unit()));
        units.values().removeIf(String::isEmpty);
        facts.add(
                "units",
                units,
                units.entrySet().stream()
                        .map(unit -> unit.getKey() + " [" + unit.getValue() + "]")
                        .collect(Collectors.joining(", ")));
    }

    private static String range(String name, DoubleStream numbers, int digits) {
        DoubleSummaryStatistics values = numbers.summaryStatistics();
        return name + " " + Numbers.significant(values.getMin(), digits)
                + (values.getMax() > values.getMin() ? " to " + Numbers.significant(values.getMax(), digits) : "");
    }

    private void describe(Run run, Facts facts) {
        RunManifest manifest = run.manifest();
        String note = new RunAnnotations(workspace()).note(folder);
        facts.add("name", run.displayName(), run.givenName());
        facts.add("note", note, note.replace('\n', ' '));
        facts.add("task", manifest.task());
        facts.add("model", manifest.model());
        if (run.kind() instanceof RunKind.External external) {
            facts.add("outside", external.source());
        }
        if (run.kind() instanceof RunKind.TrainedModule module) {
            facts.add("module", module.description());
            facts.add("module_shapes", ModuleShapes.of(manifest.encoder().layout()));
        }
        run.externalModelFile()
                .filter(Files::exists)
                .map(TrustedModelFiles::contains)
                .ifPresent(trusted -> facts.add("trusted", trusted, trusted ? "yes" : "no"));
        facts.add("parameters", manifest.parameters());
        facts.add("sizes", manifest.sizes());
        facts.add("protocol", manifest.protocol());
        facts.add("seed", manifest.seed());
        facts.add("device", manifest.compute().device(), "");
        facts.add("compute", manifest.compute(), manifest.compute().describeWithReason());
        facts.add(
                "earlier_compute",
                manifest.earlierCompute(),
                manifest.earlierCompute().stream().map(DeviceConfig::toString).collect(Collectors.joining("; ")));
        facts.add("dataset", run.datasetFolder().map(Path::toString).orElse("not found"));
        facts.add("fingerprint", manifest.dataset().fingerprint());
        facts.add("coordinates_fingerprint", manifest.coordinatesFingerprint());
        facts.add("split", manifest.split());
        facts.add("normaliser", manifest.normaliser(), "");
        facts.add("physical_scaling", manifest.physicalScaling(), "");
        facts.add("outcome", manifest.outcome());
    }
}
