package transportbench.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import transportbench.io.FolderKind;
import transportbench.train.Run;

class SampleDataTest {
    @Test
    void everyShippedRunOpensAndMeetsItsTarget() {
        List<Run> runs = SampleData.contents(SampleData.folder().orElseThrow()).stream()
                .filter(FolderKind.RUN::matches)
                .map(Run::open)
                .toList();
        assertThat(runs)
                .extracting(run -> run.manifest().model())
                .containsExactlyInAnyOrder("unet", "fno", "deeponet", "vit", "ae", "pt");
        for (Run run : runs) {
            assertThat(run.manifest().dataset().paths()).containsExactly("../../cavity");
            assertThat(Evaluation.of(run, run.dataset()).test().overall().relativeL2())
                    .as(run.name())
                    .isLessThan(0.03);
        }
    }
}
