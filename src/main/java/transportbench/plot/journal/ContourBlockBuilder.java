package transportbench.plot.journal;

import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.Numbers;
import transportbench.compare.Comparison;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Bounds;
import transportbench.plot.core.ColourBar;
import transportbench.plot.core.ColourScale;
import transportbench.plot.field.ContourData;
import transportbench.plot.field.ContourView;
import transportbench.plot.field.PanelContent;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.text.Notation;
import transportbench.plot.journal.text.QuantityLabel;
import transportbench.task.Task;

/** Builds the block of a comparison's contour panels. */
final class ContourBlockBuilder {
    /** A region that is narrower or flatter than these ratios is stretched, so that its axes have room for numbers. */
    private static final double MIN_ASPECT = 1 / 3.0;

    private static final double MAX_ASPECT = 5;

    private final ContourData contours;
    private final ViewOptions view;
    private final Bounds region;
    private final List<PanelContent> contents;
    private final FieldBitmaps bitmaps;
    private final PrintOverlays overlays;
    private final QuantityLabel quantity;

    ContourBlockBuilder(ContourView contourView, JournalOptions options) {
        contours = contourView.contours();
        view = contourView.view();
        region = options.region();
        options.onlyPanel().ifPresent(panel -> Numbers.requireWithin("panel", panel, 0, contours.panelCount() - 1));
        contents = options.onlyPanel().isEmpty() || contours.arrangement() == PanelOptions.Arrangement.WIPE
                ? contours.panelContents
                : List.of(contours.panelContents.get(options.onlyPanel().getAsInt()));
        bitmaps = new FieldBitmaps(contours.projection(), region, contours.shading);
        overlays = new PrintOverlays(
                contourView,
                region,
                options.parts().contains(JournalPart.VELOCITY)
                        || options.parts().contains(JournalPart.LEVELS));
        quantity = new Notation(contours.comparison().task()).of(contours.quantity());
    }

    PanelBlock build() {
        Projection projection = contours.projection();
        Task task = contours.comparison().task();
        Bounds whole = projection.bounds();
        double aspect = projection.aspect() * (region.width() / whole.width()) / (region.height() / whole.height());
        Set<Integer> colours = contents.stream()
                .flatMap(content -> bitmaps.coloursOf(content.field(), content.scale()))
                .collect(Collectors.toSet());
        return new PanelBlock(
                new PrintAxis(Notation.ofAxis(projection.xLabel(task)), region.left(), region.right(), false),
                new PrintAxis(Notation.ofAxis(projection.yLabel(task)), region.bottom(), region.top(), false),
                Math.max(MIN_ASPECT, Math.min(MAX_ASPECT, aspect)),
                groups(),
                new PrintLegend(Stream.of(
                                winners(),
                                FieldBitmaps.specialColours(colours, "Zero or below"),
                                overlays.legend(contents))
                        .flatMap(Function.identity())
                        .toList()));
    }

    private List<PanelBlock.Group> groups() {
        return switch (contours.arrangement()) {
            case WINNERS ->
                List.of(new PanelBlock.Group(
                        List.of(new PanelBlock.Panel(
                                0,
                                "Least error in "
                                        + StringUtils.uncapitalize(
                                                contours.quantity().title()),
                                content(contents.get(0)))),
                        Optional.empty()));
            case WIPE -> List.of(new PanelBlock.Group(List.of(wipe()), Optional.of(bar(contents))));
            case SIDE_BY_SIDE ->
                Stream.of(0, 1)
                        .map(row -> contents.stream()
                                .filter(content -> content.row() == row)
                                .toList())
                        .filter(row -> !row.isEmpty())
                        .map(row -> new PanelBlock.Group(
                                row.stream()
                                        .map(content -> new PanelBlock.Panel(
                                                contents.size() == 1 ? 0 : content.column(),
                                                title(content),
                                                content(content)))
                                        .toList(),
                                Optional.of(bar(row))))
                        .toList();
        };
    }

    private BiConsumer<PrintCanvas, PrintFrame> content(PanelContent content) {
        return (canvas, frame) -> {
            bitmaps.draw(canvas, frame.box(), content.field(), isWinners() ? winnerColours() : content.scale());
            overlays.draw(canvas, frame, content);
        };
    }

    private PanelBlock.Panel wipe() {
        return new PanelBlock.Panel(
                0, title(contents.get(0)) + " (left) and " + title(contents.get(1)) + " (right)", (canvas, frame) -> {
                    Rectangle2D box = frame.box();
                    double divider = box.getX() + view.wipe() * box.getWidth();
                    content(contents.get(0)).accept(canvas, frame);
                    canvas.clipped(
                            new Rectangle2D.Double(divider, box.getY(), box.getMaxX() - divider, box.getHeight()),
                            right -> content(contents.get(1)).accept(right, frame));
                    Stream.of(PrintPen.HAIRLINE.edge(), PrintPen.HAIRLINE)
                            .forEach(pen -> pen.drawLine(
                                    canvas, new Line2D.Double(divider, box.getY(), divider, box.getMaxY())));
                });
    }

    private String title(PanelContent content) {
        String name = content.heading().title();
        if (content.row() == 0 || content.isBand()) {
            // A model that is shown part way through its training must not pass for the finished one.
            return content.heading().subtitle().matches("epoch \\d+ of \\d+")
                    ? name + ", " + content.heading().subtitle()
                    : name;
        }
        String title = contours.comparison().predictions().stream()
                .filter(base -> base.run().name().equals(contours.baseRunName()))
                .findFirst()
                .map(base -> name + " − " + base.label())
                .orElse(name + " error");
        return hasSharedErrorScale()
                ? title
                : title + ", range "
                        + Numbers.withUnit(
                                content.scale().high,
                                isRelative() ? "%" : contours.quantity().unit());
    }

    private PrintColourBar bar(List<PanelContent> row) {
        PanelContent first = row.get(0);
        if (first.row() == 1 && !hasSharedErrorScale() && first.key() instanceof ColourBar percentages) {
            return PrintColourBar.of(percentages.scale(), QuantityLabel.plain("share of range", "%"), Stream.empty());
        }
        return PrintColourBar.of(
                first.scale(),
                first.row() == 0 ? quantity : errorLabel(),
                row.stream().map(PanelContent::field));
    }

    private QuantityLabel errorLabel() {
        return isRelative()
                ? QuantityLabel.plain(contours.baseRunName().isEmpty() ? "relative error" : "relative difference", "%")
                : quantity.difference(view.panels().errors().isAbsolute());
    }

    private boolean isRelative() {
        return view.panels().errors() == PanelOptions.Errors.RELATIVE;
    }

    private boolean hasSharedErrorScale() {
        return view.panels().sharedErrors() || contents.size() == 1;
    }

    /** Returns the legend of a map of winners, with the share of the cells that each has won. */
    private Stream<PrintLegend.Entry> winners() {
        if (!isWinners()) {
            return Stream.empty();
        }
        PanelContent map = contents.get(0);
        List<Comparison.Prediction> runs = contours.comparison().predictions();
        return IntStream.rangeClosed(0, runs.size()).mapToObj(k -> {
            double share = map.field()
                    .fluidValues()
                    .map(winner -> winner == k ? 1 : 0)
                    .average()
                    .orElse(0);
            String name = k < runs.size() ? runs.get(k).label() : "Too close to call";
            return PrintLegend.Entry.ofColour(
                    name + ", " + Numbers.percent(share), winnerColours().colour(k));
        });
    }

    private boolean isWinners() {
        return contours.arrangement() == PanelOptions.Arrangement.WINNERS;
    }

    /** Returns colours of rising lightness, which stay apart in greyscale. A tie is white. */
    private ColourScale winnerColours() {
        int runs = contours.comparison().predictions().size();
        return ColourScale.of(
                IntStream.concat(Arrays.stream(ColourMap.VIRIDIS.colours(runs + 1), 0, runs), IntStream.of(0xffffffff))
                        .toArray());
    }
}
