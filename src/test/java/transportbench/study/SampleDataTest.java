package transportbench.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.io.FolderKind;
import transportbench.train.Run;

class SampleDataTest {
    @ParameterizedTest
    @CsvSource({"cavity, 0.01, 0.03", "airfoil, 0.05, 0.15", "cylinder, 0.05, 0.15"})
    void everyShippedRunOpensAndMeetsItsTarget(String task, double best, double worst) {
        List<Run> runs = SampleData.contents(SampleData.folder().orElseThrow()).stream()
                .filter(FolderKind.RUN::matches)
                .map(Run::open)
                .filter(run -> run.manifest().task().equals(task))
                .toList();
        assertThat(runs)
                .extracting(run -> run.manifest().model())
                .containsExactlyInAnyOrder("unet", "fno", "deeponet", "vit", "ae", "pt");
        assertThat(runs)
                .allSatisfy(run -> assertThat(run.manifest().dataset().paths()).containsExactly("../../" + task));
        assertThat(runs.stream()
                        .map(run -> Evaluation.of(run, run.dataset())
                                .test()
                                .overall()
                                .relativeL2()))
                .allMatch(error -> error < worst)
                .anyMatch(error -> error < best);
    }
}
