package transportbench.io.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import transportbench.Fixtures;
import transportbench.base.Lists;
import transportbench.io.Dataset;
import transportbench.plot.Contours;
import transportbench.plot.Display;
import transportbench.plot.Page;
import transportbench.study.Comparer;
import transportbench.study.Comparison;
import transportbench.study.Diagnosis;
import transportbench.study.Leaderboard;
import transportbench.study.Ranker;
import transportbench.study.Subject;
import transportbench.study.view.Layer;
import transportbench.study.view.Lines;
import transportbench.study.view.Panels;
import transportbench.study.view.Style;
import transportbench.study.view.View;
import transportbench.train.Run;
import transportbench.train.Settings;

/** Puts imported data through what a built-in task's goes through. */
final class LikeBuiltIn {
    private LikeBuiltIn() {}

    /** A sample by its name, or made-up data such as {@code 4 6 heat salt}: rows, columns and fields. */
    static void trainsRanksAndDraws(String source, List<String> models, Path temp) {
        String[] words = source.split(" ");
        Dataset dataset = Imports.load(
                words.length == 1
                        ? Imports.SAMPLES.resolve(source)
                        : Imports.custom(
                                temp.resolve("custom.npz"),
                                Integer.parseInt(words[0]),
                                Integer.parseInt(words[1]),
                                Arrays.copyOfRange(words, 2, words.length)),
                temp.resolve("data"));
        List<Run> runs = models.stream()
                .map(model -> Fixtures.train(
                        dataset, model, model.equals("pod") ? Settings.NONE : Fixtures.small(1), temp.resolve(model)))
                .toList();
        List<Leaderboard> boards = new Ranker().rank(runs, failure -> {
            throw failure;
        });
        assertThat(boards).hasSize(1);
        assertThat(boards.get(0).rows())
                .allMatch(row -> Double.isFinite(row.relativeL2().mean()))
                .extracting(row -> row.manifest().model())
                .containsAll(models);
        View view = new View(
                dataset.task().featuredField(), Style.DEFAULT, Panels.DEFAULT, List.of(Layer.SHOCKS), Lines.DEFAULT);
        for (List<Run> some : Lists.parts(runs, Comparison.MOST_RUNS)) {
            Subject subject =
                    new Subject(dataset, some.get(0).manifest().split().firstTestCase(), some);
            try (Comparer comparer = new Comparer()) {
                Comparison comparison = comparer.compare(subject);
                Page page = Page.sheet(new Display(
                        new Contours(comparison, view), view, Optional.of(Diagnosis.of(comparison)), Optional.empty()));
                assertThat(new String(page.bytes(Page.Format.SVG), StandardCharsets.UTF_8))
                        .contains(some.stream().map(subject::label).toList())
                        .doesNotContain("\"NaN", ">NaN", " NaN");
            }
        }
    }
}
