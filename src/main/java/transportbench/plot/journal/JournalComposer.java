package transportbench.plot.journal;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import transportbench.base.UserException;
import transportbench.compare.PairedDifference;
import transportbench.compare.PerCaseErrors;
import transportbench.compare.PerCaseScorer;
import transportbench.compare.VelocitySpace;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.ProfileSelection;
import transportbench.field.ProfilePath;
import transportbench.plot.core.LineChart;
import transportbench.plot.core.Painter;
import transportbench.plot.core.Theme;
import transportbench.plot.journal.text.Notation;
import transportbench.plot.journal.text.QuantityLabel;
import transportbench.plot.page.ComparisonFigures;
import transportbench.plot.page.LineCharts;
import transportbench.plot.velocity.LevelFigure;
import transportbench.task.KineticModel;
import transportbench.task.Task;

/**
 * Composes a journal figure from the parts of a comparison.
 */
public record JournalComposer(ComparisonFigures figures, JournalOptions options) {
    /** Returns the figure, or throws an error that says what size it needs. */
    public JournalFigure compose() {
        if (options.parts().isEmpty()) {
            throw new UserException("The figure is empty; choose at least one part.");
        }
        options.parts()
                .forEach(part ->
                        part.requireRuns(figures.comparison().spec().runs().size()));
        Painter.requireFonts();
        List<PrintBlock> blocks = new ArrayList<>();
        if (has(JournalPart.CONTOURS)) {
            blocks.add(new ContourBlockBuilder(figures.contourView(), options).build());
        }
        List<PrintChart> profiles = profiles();
        if (!profiles.isEmpty()) {
            blocks.add(new ChartBlock(profiles));
        }
        if (has(JournalPart.VELOCITY)) {
            VelocitySpace space = VelocitySpace.of(figures.comparison(), figures.recovered())
                    .orElseThrow(() -> new UserException(
                            KineticModel.whyAbsent(figures.comparison().task())));
            blocks.addAll(new VelocityBlockBuilder(space, figures.view(), runColours()).build());
        }
        if (has(JournalPart.LEVELS)) {
            blocks.add(levels(figures.levels(Theme.LIGHT).orElseThrow()));
        }
        if (has(JournalPart.LOSS)) {
            blocks.add(alone("Loss", LineCharts.losses(figures.comparison(), Theme.LIGHT)));
        }
        if (has(JournalPart.CASES) || has(JournalPart.PAIRS)) {
            try (PerCaseScorer scorer = new PerCaseScorer()) {
                blocks.addAll(caseBlocks(scorer.caseErrors(figures.comparison().spec(), () -> false)));
            }
        }
        return JournalFigure.of(blocks, options.width(), options.maxHeight());
    }

    private List<PrintChart> profiles() {
        Task task = figures.comparison().task();
        Notation notation = new Notation(task);
        QuantityLabel field = notation.of(figures.contours().quantity());
        ProfileSelection lines = figures.view().lines();
        List<PrintChart> charts = new ArrayList<>();
        if (has(JournalPart.WALL)) {
            charts.add(profile(
                    figures.wallPath(),
                    figures.wallChart(Theme.LIGHT),
                    notation.of(figures.wallQuantity()),
                    lines.wallChart()));
        }
        if (has(JournalPart.CUT)) {
            charts.add(profile(figures.cutPath(), figures.cutChart(Theme.LIGHT), field, lines.cutChart()));
        }
        if (has(JournalPart.SPECTRUM)) {
            charts.add(PrintChart.of(
                    "Error spectrum", figures.spectrum(Theme.LIGHT), field.difference(true), runColours()));
        }
        return charts;
    }

    private PrintChart profile(ProfilePath path, LineChart chart, QuantityLabel quantity, ChartOptions display) {
        boolean difference = display.difference() && figures.comparison().spec().hasReference();
        return PrintChart.of(
                path.title(), chart, difference ? quantity.difference(display.logarithmic()) : quantity, runColours());
    }

    private List<PrintBlock> caseBlocks(PerCaseErrors errors) {
        List<PrintBlock> blocks = new ArrayList<>();
        if (has(JournalPart.CASES)) {
            blocks.add(new CaseBlockBuilder(errors).build());
        }
        if (has(JournalPart.PAIRS)) {
            PairedDifference difference =
                    PairedDifference.of(errors.runs().get(0), errors.runs().get(1));
            blocks.add(alone("Paired differences", LineCharts.pairedDifferences(difference, Theme.LIGHT)));
        }
        return blocks;
    }

    private PrintBlock levels(LevelFigure figure) {
        return new ChartBlock(figure.cells().stream()
                .map(cell -> PrintChart.of(
                        figure.points().title(cell, figures.view()),
                        figure.chart(cell),
                        Notation.ofAxis(LevelFigure.Y_LABEL),
                        List.of()))
                .toList());
    }

    private PrintBlock alone(String title, LineChart chart) {
        return new ChartBlock(List.of(
                PrintChart.of(title, chart, Notation.ofAxis(chart.yAxis().label()), runColours())));
    }

    private List<Color> runColours() {
        return figures.comparison().predictions().stream()
                .map(prediction -> Theme.seriesColour(prediction.colour()))
                .toList();
    }

    private boolean has(JournalPart part) {
        return options.parts().contains(part);
    }
}
