package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.cli.options.AnimationArguments;
import transportbench.cli.options.JournalArguments;
import transportbench.cli.options.OutputFileArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.cli.options.VelocityArguments;
import transportbench.cli.options.ViewArguments;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonFindings;
import transportbench.compare.ComparisonService;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.DistributionCache;
import transportbench.compare.MeasurementReader;
import transportbench.compare.PairedDifference;
import transportbench.compare.PerCaseErrors;
import transportbench.compare.PerCaseScorer;
import transportbench.compare.SavedComparison;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.io.FolderKind;
import transportbench.plot.core.Theme;
import transportbench.plot.field.ContourData;
import transportbench.plot.journal.JournalComposer;
import transportbench.plot.journal.JournalFigure;
import transportbench.plot.journal.JournalFormat;
import transportbench.plot.journal.JournalOptions;
import transportbench.plot.journal.JournalPart;
import transportbench.plot.page.Animation;
import transportbench.plot.page.ChartTable;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.LineCharts;
import transportbench.plot.page.LoadCharts;
import transportbench.plot.page.Page;
import transportbench.run.Run;
import transportbench.task.Split;

@Command(
        name = "plot",
        description =
                "Draw a case as PNG, SVG or PDF, or animate it as GIF: a dataset's reference, runs beside it with their errors, or a saved comparison.")
final class PlotCommand extends Subcommand {
    /** The figures that {@code --part} can choose. */
    enum Part {
        ALL,
        CONTOURS,
        WALL,
        CUT,
        SPECTRUM,
        VELOCITY,
        LEVELS,
        LOSS,
        CASES,
        PAIRS,
        PARITY,
        RELIABILITY;

        /** Returns the same part of a journal figure, if it has one. */
        Optional<JournalPart> inJournal() {
            return Optional.ofNullable(EnumUtils.getEnum(JournalPart.class, name()));
        }
    }

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A dataset's folder, or runs' folders, or both; or one saved comparison.")
    private List<Path> paths;

    @Mixin
    private OutputFileArguments output;

    @Option(names = "--case", paramLabel = "INDEX", description = "Counted from 0. Default: the first test case.")
    private @Nullable Integer index;

    @Mixin
    private ViewArguments viewArguments;

    @Mixin
    private VelocityArguments velocities;

    @Mixin
    private AnimationArguments animation;

    @Mixin
    private JournalArguments journal;

    @Option(
            names = "--part",
            paramLabel = "NAME",
            description =
                    "all (the default), contours, or a chart, which can also be CSV: wall, cut, spectrum, velocity, levels, loss, cases, parity, reliability, or pairs of two runs. A journal figure takes a list.")
    private String part = "all";

    @Option(
            names = "--panel",
            paramLabel = "INDEX",
            description = "One contour panel alone, counted from 0 along the upper row and then the lower.")
    private @Nullable Integer panel;

    @Option(
            names = "--points",
            paramLabel = "FILE",
            description = "A CSV of measurements to lay over the wall's chart, or with --part cut over the cut.")
    private @Nullable Path points;

    @Option(
            names = "--point-columns",
            paramLabel = "LIST",
            split = ",",
            description = "The headings of their positions, values and any errors, where those leave a doubt.")
    private List<String> pointColumns = new ArrayList<>();

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        boolean forJournal = journal.wanted(output.file());
        List<Part> parts = parts(forJournal);
        Part chosen = parts.get(0);
        SavedComparison saved =
                paths.size() == 1 && SavedComparison.hasExtension(paths.get(0)) && !Files.isDirectory(paths.get(0))
                        ? SavedComparison.read(paths.get(0))
                        : comparisonOfFolders();
        saved.spec().runs().forEach(trust::applyTo);
        saved.missing().forEach(reason -> err().println("warning: " + reason));
        ComparisonSpec spec = animation.applyTo(
                velocities.applyTo(index == null ? saved.spec() : saved.spec().at(index, null)));
        ViewOptions view = viewArguments
                .applyTo(saved.view(), spec)
                .with(velocities.applyTo(
                        saved.view().velocities(), spec, parts.contains(Part.VELOCITY), parts.contains(Part.LEVELS)));
        try (ComparisonService comparisons = new ComparisonService()) {
            Comparison comparison = comparisons.compare(spec).requireComplete();
            ContourData contours = new ContourData(comparison, view);
            if (contours.arrangement() != view.panels().arrangement()) {
                err().println(
                                "warning: a wipe needs a run, and the winners need two and a reference, so the panels stand side by side.");
            }
            ComparisonFigures figures = withMeasurements(
                    !parts.contains(Part.CUT) || parts.contains(Part.WALL) || parts.contains(Part.ALL),
                    new ComparisonFigures(
                            contours,
                            view,
                            Optional.of(ComparisonFindings.of(comparison)),
                            view.velocities().shown() && (parts.contains(Part.ALL) || parts.contains(Part.VELOCITY))
                                    ? new DistributionCache().recover(comparison)
                                    : Optional.empty()));
            viewArguments.requireShown(figures);
            Optional<Animation> animated = animation.of(spec, figures.view());
            if (animated.isPresent()) {
                out().printf(
                                "%s: %s in %d frames%n",
                                output.write(
                                        file -> Files.write(file, animated.get().gif(ProgressMonitor.NONE))),
                                view.field(),
                                animated.get().frames().size());
                return 0;
            }
            if (forJournal) {
                writeJournalFigure(figures, parts);
            } else {
                report(output.write(page(figures, chosen)), figures);
            }
            Stream.of(figures.wallChart(Theme.LIGHT), figures.cutChart(Theme.LIGHT))
                    .flatMap(chart -> chart.measurements().stream())
                    .forEach(overlay -> out().println(TextTable.of(overlay.table())));
        }
        return 0;
    }

    /** Returns the parts to draw, once they are known to suit the other options and the file's format. */
    private List<Part> parts(boolean forJournal) {
        List<Part> parts = Stream.of(part.split(",", -1))
                .map(name -> EnumNames.parse(Part.class, name))
                .toList();
        if (parts.size() > 1 && !forJournal) {
            throw new UserException("Only a journal figure joins several parts; add --journal, or give one.");
        }
        if (panel != null && !parts.contains(Part.ALL) && !parts.contains(Part.CONTOURS)) {
            throw new UserException(
                    "--panel picks a contour panel, and %s is a chart; leave one of them out.".formatted(part));
        }
        EnumNames.byExtension(
                output.file(),
                animation.extensions(output.file(), parts.get(0) == Part.ALL && panel == null),
                extension -> extension);
        return parts;
    }

    private void writeJournalFigure(ComparisonFigures figures, List<Part> parts) {
        Set<JournalPart> included = EnumSet.noneOf(JournalPart.class);
        for (Part each : parts) {
            if (each != Part.ALL) {
                included.add(each.inJournal()
                        .orElseThrow(() -> new UserException(
                                "A journal figure cannot hold %s; draw it as .pdf or .svg without --journal."
                                        .formatted(EnumNames.of(each)))));
            } else {
                included.addAll(panel == null ? JournalPart.shownIn(figures) : Set.of(JournalPart.CONTOURS));
            }
        }
        JournalOptions options = new JournalOptions(
                journal.width(),
                journal.maxHeight(),
                included,
                panel == null ? OptionalInt.empty() : OptionalInt.of(panel),
                viewArguments.region(
                        figures.view(), figures.contours().projection().bounds()));
        JournalFigure figure = new JournalComposer(figures, options).compose();
        byte[] bytes = JournalFormat.of(output.file()).bytes(figure, journal.dpi());
        report(output.write(file -> Files.write(file, bytes)), figures);
        out().printf("%s × %s: %s%n", figure.width(), figure.height(), String.join("; ", figure.titles()));
    }

    private void report(Path file, ComparisonFigures figures) {
        ComparisonSpec spec = figures.comparison().spec();
        out().printf("%s: %s in case %d (%s)%n", file, figures.view().field(), spec.index(), spec.conditions());
    }

    private ComparisonFigures withMeasurements(boolean onWall, ComparisonFigures figures) {
        if (points == null) {
            return figures;
        }
        MeasurementReader reader = figures.measurementReader(points, onWall);
        MeasurementReader.Columns columns = pointColumns.isEmpty()
                ? reader.guessColumns()
                        .orElseThrow(() -> new UserException(
                                "Cannot tell which columns of %s are %s, %s and its error; name them with --point-columns, from %s."
                                        .formatted(
                                                points,
                                                reader.coordinate().name(),
                                                reader.quantity().name(),
                                                String.join(
                                                        ", ",
                                                        reader.table().columns().keySet()))))
                : reader.columns(pointColumns);
        return figures.withMeasurement(reader.read(columns), onWall);
    }

    private SavedComparison comparisonOfFolders() {
        Map<Boolean, List<Path>> byKind =
                paths.stream().collect(Collectors.partitioningBy(folder -> FolderKind.of(folder) == FolderKind.RUN));
        List<Run> runs =
                byKind.getOrDefault(true, List.of()).stream().map(Run::open).toList();
        if (runs.stream().anyMatch(run -> run.manifest().split().test().isEmpty())) {
            throw new UserException("A sweep's trial is never shown on the test cases; plot its final run instead.");
        }
        List<Path> datasets = byKind.getOrDefault(false, List.of());
        if (datasets.size() > 1) {
            throw new UserException(
                    "A plot shows one dataset, and " + datasets.size() + " were given; leave the others out.");
        }
        Dataset dataset = datasets.isEmpty() ? runs.get(0).dataset() : Dataset.open(datasets.get(0));
        Split split = runs.isEmpty()
                ? dataset.standardSplit()
                : runs.get(0).manifest().split();
        return new SavedComparison(
                new ComparisonSpec(dataset, split.firstTestCase(), runs),
                ViewOptions.of(dataset.task().display().featuredField(), dataset.grid()),
                List.of());
    }

    private Page page(ComparisonFigures figures, Part chosen) {
        if (panel != null) {
            Numbers.requireWithin("panel", panel, 0, figures.contours().panelCount() - 1);
            return Page.panels(figures, OptionalInt.of(panel));
        }
        ComparisonSpec spec = figures.comparison().spec();
        chosen.inJournal().ifPresent(same -> same.requireRuns(spec.runs().size()));
        return switch (chosen) {
            case ALL -> Page.ofComparison(figures);
            case CONTOURS -> Page.panels(figures, OptionalInt.empty());
            case WALL -> Page.of(figures.wallChart(Theme.LIGHT));
            case CUT -> Page.of(figures.cutChart(Theme.LIGHT));
            case SPECTRUM -> Page.of(figures.spectrum(Theme.LIGHT));
            case VELOCITY -> Page.of(figures.velocities(Theme.LIGHT).orElseThrow());
            case LEVELS -> Page.of(figures.levels(Theme.LIGHT).orElseThrow());
            case LOSS -> Page.of(LineCharts.losses(figures.comparison(), Theme.LIGHT));
            case CASES -> Page.of(caseErrors(spec));
            case PARITY ->
                ChartTable.pageOf(
                        LoadCharts.of(spec).parity(),
                        "parity needs a run on a dataset with wall loads, which only a solver gives.");
            case RELIABILITY ->
                ChartTable.pageOf(
                        LoadCharts.of(spec).reliability(),
                        "reliability needs a run with error bars; train one with --model warp.");
            case PAIRS -> {
                List<PerCaseErrors.RunErrors> runErrors = caseErrors(spec).runs();
                PairedDifference difference = PairedDifference.of(runErrors.get(0), runErrors.get(1));
                out().println(difference.verdict());
                yield Page.of(LineCharts.pairedDifferences(difference, Theme.LIGHT));
            }
        };
    }

    private static PerCaseErrors caseErrors(ComparisonSpec spec) {
        try (PerCaseScorer scorer = new PerCaseScorer()) {
            return scorer.caseErrors(spec, () -> false);
        }
    }
}
