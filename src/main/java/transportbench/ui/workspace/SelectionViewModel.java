package transportbench.ui.workspace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonSpec;
import transportbench.model.ModelType;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.task.CaseTables;
import transportbench.workspace.WorkspaceSnapshot;

/** Holds the selected dataset, case and runs, and keeps the selection valid as the workspace changes. */
public final class SelectionViewModel {
    /** The number of finished networks that are ticked when a dataset is first selected. */
    private static final int DEFAULT_RUN_COUNT = 2;

    private final WorkspaceViewModel workspaceModel;
    private final ReadOnlyObjectWrapper<Optional<Selection>> selection = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Map<Path, Integer> caseByDataset = new HashMap<>();
    /** The ticked runs' folders for each dataset, in the order that they were ticked. */
    private final Map<Path, List<Path>> tickedByDataset = new HashMap<>();
    /** A run keeps its colour for as long as it is ticked. */
    private final Map<Path, Integer> colours = new HashMap<>();

    private @Nullable Path selectedDataset;

    public SelectionViewModel(WorkspaceViewModel workspaceModel) {
        this.workspaceModel = workspaceModel;
        workspaceModel.snapshot().subscribe(snapshot -> refresh());
    }

    public ReadOnlyObjectProperty<Optional<Selection>> selection() {
        return selection.getReadOnlyProperty();
    }

    /** Selects a dataset, or ticks a run and selects its dataset. */
    public void reveal(Path folder) {
        Optional<WorkspaceSnapshot.RunEntry> run = snapshot().run(folder);
        selectedDataset = run.map(WorkspaceSnapshot.RunEntry::dataset).orElse(folder);
        refresh();
        run.ifPresent(entry -> tick(folder, true));
    }

    /** Selects a comparison's dataset, case and runs, and gives the runs the comparison's colours. */
    public void restore(ComparisonSpec spec) {
        Path folder = spec.dataset().folder();
        selectedDataset = folder;
        caseByDataset.put(folder, spec.index());
        tickedByDataset.put(
                folder, spec.runs().stream().map(Run::folder).collect(Collectors.toCollection(ArrayList::new)));
        spec.runs().forEach(run -> colours.put(run.folder(), spec.colour(run)));
        refresh();
    }

    /** Returns an action that restores every dataset's selected case and ticked runs to their current state. */
    public Runnable captureState() {
        Map<Path, Integer> savedCases = Map.copyOf(caseByDataset);
        Map<Path, List<Path>> savedTicked = tickedByDataset.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> new ArrayList<>(entry.getValue())));
        return () -> {
            caseByDataset.clear();
            caseByDataset.putAll(savedCases);
            tickedByDataset.clear();
            tickedByDataset.putAll(savedTicked);
            refresh();
        };
    }

    public void selectCase(int index) {
        selection
                .get()
                .ifPresent(selected -> caseByDataset.put(selected.dataset().folder(), index));
        refresh();
    }

    /** Moves through the finished cases in ascending order of their parameters. */
    public void step(int offset) {
        selection
                .get()
                .filter(selected -> !selected.entry().present().isEmpty())
                .ifPresent(selected -> {
                    List<Integer> order = CaseTables.ascendingIndices(
                                    selected.dataset().cases())
                            .stream()
                            .filter(Set.copyOf(selected.entry().present())::contains)
                            .toList();
                    selectCase(order.get(
                            Math.max(0, Math.min(order.size() - 1, order.indexOf(selected.index()) + offset))));
                });
    }

    /** Ticks or unticks a run. If too many are then ticked, the earliest is unticked. */
    public void tick(Path run, boolean on) {
        selection
                .get()
                .map(selected -> tickedByDataset.get(selected.dataset().folder()))
                .ifPresent(ticked -> {
                    if (!on) {
                        ticked.remove(run);
                    } else if (!ticked.contains(run)) {
                        ticked.add(run);
                        ticked.subList(0, Math.max(0, ticked.size() - Comparison.MAX_RUNS))
                                .clear();
                    }
                });
        refresh();
    }

    private void refresh() {
        Optional<Selection> next = Optional.ofNullable(selectedDataset)
                .flatMap(snapshot()::dataset)
                .or(() -> snapshot().datasets().stream().findFirst())
                .map(this::select);
        if (!next.equals(selection.get())) {
            selection.set(next);
        }
    }

    private Selection select(WorkspaceSnapshot.DatasetEntry entry) {
        Path folder = entry.dataset().folder();
        Map<Path, Run> runs = snapshot().runsOn(folder).stream().collect(Collectors.toMap(Run::folder, run -> run));
        List<Path> ticked = tickedByDataset.computeIfAbsent(folder, this::defaultTickedRuns);
        ticked.retainAll(runs.keySet());
        colours.keySet().retainAll(ticked);
        ticked.forEach(run -> colours.putIfAbsent(
                run,
                IntStream.iterate(0, k -> k + 1)
                        .filter(k -> !colours.containsValue(k))
                        .findFirst()
                        .orElseThrow()));
        int wanted = caseByDataset.getOrDefault(
                folder, entry.dataset().standardSplit().firstTestCase());
        int index = entry.present().isEmpty() || entry.present().contains(wanted)
                ? wanted
                : entry.present().get(0);
        if (!entry.present().isEmpty()) {
            caseByDataset.put(folder, index);
        }
        return new Selection(
                entry,
                new ComparisonSpec(
                        entry.dataset(),
                        index,
                        ticked.stream().map(runs::get).toList(),
                        ticked.stream().map(colours::get).toList(),
                        null));
    }

    /**
     * Returns the runs to tick by default: the first finished networks, and any run whose job is active. Networks from
     * outside the workspace come first, then those with fewer Fourier bands. Ties go by the model registry's order, and
     * then to a network that predicts the distribution.
     */
    private List<Path> defaultTickedRuns(Path dataset) {
        List<String> order = Models.ALL.stream().map(ModelType::name).toList();
        List<Run> runs = snapshot().runsOn(dataset);
        Stream<Run> finished = runs.stream()
                .filter(run ->
                        run.manifest().outcome().finished() && !run.manifest().isBaseline())
                // An external model comes last, since ticking it may ask for the user's consent.
                .sorted(Comparator.comparing((Run run) -> run.kind().holdsUserCode())
                        .thenComparing(run -> workspaceModel.workspace().owns(run.folder()))
                        .thenComparing(run -> run.manifest().protocol().fourierBands())
                        .thenComparing(run -> order.indexOf(run.manifest().model()))
                        .thenComparing(run -> run.manifest().protocol().distributionModes() == 0))
                .limit(DEFAULT_RUN_COUNT);
        Stream<Run> training =
                runs.stream().filter(run -> snapshot().state(run.folder()).active());
        return Stream.concat(finished, training)
                .map(Run::folder)
                .distinct()
                .limit(Comparison.MAX_RUNS)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private WorkspaceSnapshot snapshot() {
        return workspaceModel.snapshot().get();
    }
}
