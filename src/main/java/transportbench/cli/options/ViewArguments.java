package transportbench.cli.options;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.analysis.loads.WallQuantity;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.view.Camera;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Bounds;
import transportbench.field.ProfilePath;
import transportbench.io.AtomicFiles;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Theme;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.ViewLimits;
import transportbench.plot.page.ComparisonFigures;
import transportbench.run.Run;
import transportbench.task.Task;

/**
 * The options of {@code plot} that control how a comparison looks. Each overrides one setting of a saved or default
 * view.
 */
public final class ViewArguments {
    @Option(
            names = "--field",
            paramLabel = "NAME",
            description = "A stored field, or a derived one such as p, mach or schlieren.")
    private @Nullable String field;

    @Option(
            names = "--errors",
            paramLabel = "KIND",
            description = "signed (the default), absolute, relative, band or none.")
    private @Nullable String errors;

    @Option(
            names = "--against",
            paramLabel = "RUN",
            description = "Subtract this run from the others, in place of the reference.")
    private @Nullable Path against;

    @Option(names = "--arrange", paramLabel = "KIND", description = "side-by-side (the default), wipe or winners.")
    private @Nullable String arrangement;

    @Option(
            names = "--layers",
            paramLabel = "LIST",
            description = "Any of shocks, isolines, streamlines, heat-lines, displacement, grid and profiles.")
    private @Nullable String layers;

    @Option(names = "--shading", paramLabel = "KIND", description = "contours (the default), smooth or cells.")
    private @Nullable String shading;

    @Option(names = "--scale", paramLabel = "KIND", description = "automatic (the default), linear, log or symmetric.")
    private @Nullable String scale;

    @Option(
            names = "--row",
            paramLabel = "INDEX",
            description = "The double cone's row whose pressure is drawn. Default: 0, the wall.")
    private @Nullable Integer row;

    @Option(
            names = "--wall",
            paramLabel = "NAME",
            description = "The wall whose pressure is drawn, by its title in the window.")
    private @Nullable String wallTitle;

    @Option(
            names = "--wall-load",
            paramLabel = "NAME",
            description = "Chart a load on the wall, in place of the pressure beside it: pressure, shear or heat-flux.")
    private @Nullable String wallLoad;

    @Option(names = "--cut", paramLabel = "NAME", description = "The cut, by its title in the window.")
    private @Nullable String cut;

    @Option(names = "--unrolled", description = "Draw a curvilinear grid as a rectangle, with its wall flat.")
    private boolean unrolled;

    @Option(
            names = "--colours",
            paramLabel = "MAP",
            description = "automatic (the default), viridis, inferno, blue-red or grey.")
    private @Nullable String colourMap;

    @Option(
            names = "--range",
            paramLabel = "LOW,HIGH",
            description = "The ends of the colour bar; or trimmed (the default) or full, to fit them to the field.")
    private @Nullable String range;

    @Option(names = "--error-range", paramLabel = "LOW,HIGH", description = "The ends of the errors' colour bar.")
    private @Nullable String errorRange;

    @Option(
            names = "--zoom",
            paramLabel = "REGION",
            description = "What the contours show: X0,X1,Y0,Y1 in the units of their axes, a factor, or FACTOR,X,Y.")
    private @Nullable String zoom;

    @Option(names = "--wall-zoom", paramLabel = "FROM,TO", description = "The part of the wall's chart to show.")
    private @Nullable String wallZoom;

    @Option(names = "--cut-zoom", paramLabel = "FROM,TO", description = "The part of the cut's chart to show.")
    private @Nullable String cutZoom;

    public ViewOptions applyTo(ViewOptions view, ComparisonSpec spec) {
        Task task = spec.dataset().task();
        if (unrolled
                ? !spec.dataset().grid().isCurvilinear()
                : row != null && task.display().profiles().stream().noneMatch(ProfilePath.Row.class::isInstance)) {
            throw new UserException(
                    "--row and --unrolled are for a body-fitted grid, and the %s has none; leave them out."
                            .formatted(task.name()));
        }
        PanelOptions panels = panels(view.panels(), spec);
        // A camera belongs to the layout in which it was set.
        Camera unzoomed = panels.layout() == view.panels().layout() ? view.camera() : Camera.WHOLE;
        return new ViewOptions(
                task.fields()
                        .named(Objects.requireNonNullElse(field, view.field()))
                        .name(),
                style(view.style()),
                panels,
                layers == null
                        ? view.layers()
                        : Stream.of(layers.split(",", -1))
                                .map(name -> EnumNames.parse(Layer.class, name))
                                .toList(),
                lines(view.lines(), task),
                zoom == null ? unzoomed : camera(zoom, spec, panels),
                view.wipe(),
                view.probe(),
                view.velocities(),
                view.labels());
    }

    /** Returns the exact region that was asked for. A camera, which has the domain's shape, may see more. */
    public Bounds region(ViewOptions view, Bounds domain) {
        return zoom == null ? view.camera().window(domain) : ViewLimits.region("--zoom", zoom, domain);
    }

    /** Throws if a range that was given would be ignored, or would leave a chart empty. */
    public void requireShown(ComparisonFigures figures) {
        ColourRange lock = figures.view().style().lock();
        if (range != null && lock != null) {
            ViewLimits.requireShown(lock, figures.contours());
        }
        if (wallLoad != null && figures.wallLoad().isEmpty()) {
            throw new UserException(
                    "These cases have no wall loads, which only a solver gives; leave out --wall-load.");
        }
        if (wallZoom != null) {
            requireOverlap("--wall-zoom", figures.wallChart(Theme.LIGHT));
        }
        if (cutZoom != null) {
            requireOverlap("--cut-zoom", figures.cutChart(Theme.LIGHT));
        }
    }

    private static void requireOverlap(String option, LineChart chart) {
        ChartOptions.Range shown = chart.shownRange().orElseThrow();
        DoubleSummaryStatistics line = chart.curves().stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.x()))
                .summaryStatistics();
        if (shown.to() <= line.getMin() || shown.from() >= line.getMax()) {
            throw new UserException("%s misses the line, which runs from %s to %s."
                    .formatted(option, Numbers.significant(line.getMin(), 4), Numbers.significant(line.getMax(), 4)));
        }
    }

    private static Camera camera(String zoom, ComparisonSpec spec, PanelOptions panels) {
        Numbers.requireWithin("case", spec.index(), 0, spec.dataset().size() - 1);
        Bounds domain = Projection.of(spec.dataset().read(spec.index()).domain(), panels.layout())
                .bounds();
        return ViewLimits.cameraOn(ViewLimits.region("--zoom", zoom, domain), domain);
    }

    private ColourOptions style(ColourOptions saved) {
        boolean fitted = range != null && range.strip().matches("\\p{L}+");
        // A locked colour range applies only to the field that it was set for.
        ColourRange kept = field == null && range == null ? saved.lock() : null;
        return new ColourOptions(
                colourMap == null
                        ? saved.map()
                        : EnumNames.find("colour map", colourMap, List.of(ColourMap.values()), EnumNames::of),
                fitted ? parseOrDefault(range, saved.range()) : saved.range(),
                parseOrDefault(scale, saved.scale()),
                parseOrDefault(shading, saved.shading()),
                range == null || fitted ? kept : ViewLimits.range("--range", range));
    }

    private PanelOptions panels(PanelOptions saved, ComparisonSpec spec) {
        ColourRange kept = field == null && errors == null ? saved.errorLock() : null;
        return new PanelOptions(
                parseOrDefault(arrangement, saved.arrangement()),
                unrolled ? PanelOptions.Layout.UNROLLED : saved.layout(),
                parseOrDefault(errors, saved.errors()),
                saved.sharedErrors() || errorRange != null,
                errorRange == null ? kept : ViewLimits.range("--error-range", errorRange),
                against == null
                        ? saved.against()
                        : EnumNames.find("run", AtomicFiles.fileName(against), spec.runs(), Run::name)
                                .name(),
                saved.wiped());
    }

    private ProfileSelection lines(ProfileSelection saved, Task task) {
        int wall = row == null
                ? indexByTitle("wall", wallTitle, task.display().profiles(), saved.wall())
                : indexOfRow(task, row);
        return new ProfileSelection(
                wall,
                indexByTitle("cut", cut, task.display().cuts(), saved.cut()),
                cut == null ? saved.drawn() : null,
                saved.spectrum(),
                saved.measured(),
                zoomed(saved.wallChart(), wall == saved.wall(), "--wall-zoom", wallZoom),
                zoomed(saved.cutChart(), cut == null, "--cut-zoom", cutZoom),
                wallLoad == null ? saved.wallLoad() : EnumNames.parse(WallQuantity.class, wallLoad));
    }

    private static ChartOptions zoomed(ChartOptions saved, boolean samePath, String option, @Nullable String text) {
        if (text == null) {
            // A saved zoom belongs to the saved path.
            return samePath ? saved : saved.withRange(null);
        }
        ColourRange ends = ViewLimits.range(option, text);
        return saved.withRange(new ChartOptions.Range(ends.low(), ends.high()));
    }

    private static int indexByTitle(String kind, @Nullable String title, List<ProfilePath> lines, int fallback) {
        return title == null ? fallback : lines.indexOf(EnumNames.find(kind, title, lines, ProfilePath::title));
    }

    private static int indexOfRow(Task task, int row) {
        Numbers.requireWithin("row", row, 0, task.grid().rows() - 1);
        List<ProfilePath> lines = task.display().profiles();
        return IntStream.range(0, lines.size())
                .filter(k -> lines.get(k) instanceof ProfilePath.Row line && line.row() == row)
                .findFirst()
                .orElseThrow();
    }

    static <E extends Enum<E>> E parseOrDefault(@Nullable String name, E fallback) {
        return name == null ? fallback : EnumNames.parse(fallback.getDeclaringClass(), name);
    }
}
