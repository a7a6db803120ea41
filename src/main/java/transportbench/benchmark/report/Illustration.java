package transportbench.benchmark.report;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.analysis.VelocityFunction;
import transportbench.analysis.VelocitySection;
import transportbench.io.Dataset;
import transportbench.plot.Contours;
import transportbench.plot.Display;
import transportbench.plot.Page;
import transportbench.plot.Theme;
import transportbench.study.Comparer;
import transportbench.study.Comparison;
import transportbench.study.Diagnosis;
import transportbench.study.Recoverer;
import transportbench.study.Subject;
import transportbench.study.view.Layer;
import transportbench.study.view.Lines;
import transportbench.study.view.Panels;
import transportbench.study.view.Style;
import transportbench.study.view.Velocities;
import transportbench.study.view.View;
import transportbench.task.Kinetics;
import transportbench.train.Run;
import transportbench.train.RunManifest;

/**
 * One of the paper's Figures 7 to 12, to be drawn from a study's first seed.
 *
 * @param shown the runs that the paper shows
 */
record Illustration(int number, String task, String field, List<Entrant> shown, boolean distribution) {
    static final List<Illustration> ALL = List.of(
            new Illustration(7, "airfoil", "p", plain("fno", "deeponet"), false),
            new Illustration(8, "cylinder", "T", plain("deeponet", "unet"), false),
            new Illustration(9, "cavity", "q_x", plain("deeponet", "unet"), false),
            new Illustration(10, "cavity", "q_x", plain("fno"), true),
            new Illustration(11, "double-cone", "u", plain("unet"), false),
            new Illustration(
                    12, "double-cone", "p", List.of(new Entrant("deeponet", false), new Entrant("fno", true)), false));

    /** With those of its runs that the study has. */
    void addTo(Html html, List<Standing> standings) {
        List<Run> runs = shown.stream()
                .flatMap(entrant -> standings.stream()
                        .filter(standing -> standing.task().name().equals(task))
                        .flatMap(standing -> standing.runs().stream())
                        .filter(run -> is(run.manifest(), entrant))
                        .limit(1))
                .toList();
        html.heading("Figure " + number);
        if (runs.isEmpty()) {
            html.paragraph("This study has no run of %s on the %s."
                    .formatted(shown.stream().map(Entrant::title).collect(Collectors.joining(" or ")), task));
            return;
        }
        Dataset dataset = runs.get(0).dataset();
        List<Integer> tests = runs.get(0).manifest().split().test();
        Subject subject = new Subject(dataset, tests.get(tests.size() / 2), runs);
        View view = view(dataset);
        try (Comparer comparer = new Comparer()) {
            Comparison comparison = comparer.compare(subject).whole();
            Display display = new Display(
                    new Contours(comparison, view),
                    view,
                    Optional.of(Diagnosis.of(comparison)),
                    distribution ? new Recoverer().recover(comparison) : Optional.empty());
            html.figure(
                    distribution ? Page.of(display.velocities(Theme.LIGHT).orElseThrow()) : Page.sheet(display),
                    "%s, on the middle one of the test cases (%s)."
                            .formatted(
                                    runs.stream().map(Run::name).collect(Collectors.joining(" and ")),
                                    dataset.task().describe(subject.conditions())));
        }
    }

    private boolean is(RunManifest run, Entrant entrant) {
        return entrant.equals(new Entrant(run.model(), run.protocol().fourierBands() > 0))
                && distribution == (run.protocol().distributionModes() > 0);
    }

    private View view(Dataset dataset) {
        Panels panels = new Panels(
                Panels.Arrangement.SIDE_BY_SIDE,
                dataset.grid().strip() == null ? Panels.Layout.TRUE_SHAPE : Panels.Layout.UNROLLED,
                Panels.Errors.ABSOLUTE,
                true,
                null,
                "",
                "");
        View view = new View(field, Style.DEFAULT, panels, List.of(Layer.SHOCKS), Lines.DEFAULT);
        return distribution
                ? view.with(new Velocities(
                        true,
                        VelocityFunction.DISTRIBUTION,
                        VelocitySection.PLANE,
                        false,
                        dataset.task().kinetics().orElseThrow().landmarks().stream()
                                .map(Kinetics.Landmark::site)
                                .toList()))
                : view;
    }

    private static List<Entrant> plain(String... models) {
        return Stream.of(models).map(model -> new Entrant(model, false)).toList();
    }
}
