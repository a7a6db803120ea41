package transportbench.runtable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.workspace.SampleData;
import transportbench.workspace.Workspace;
import transportbench.workspace.WorkspaceSnapshot;

class RunListingTest {
    private static final List<RunSummary> SAMPLES = new RunSummaryReader()
            .read(WorkspaceSnapshot.of(new Workspace(
                    Path.of("target", "empty-workspace").toAbsolutePath(), SampleData.contents(Fixtures.SAMPLES))));

    private static RunListing list(String filter, String order, boolean descending) {
        return RunListing.of(
                SAMPLES,
                RunFilter.parse(filter),
                new RunListing.Order(RunColumn.withKey(order), descending),
                Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Cavity FNO | cavity-fno cavity-fno-distribution",
                "cavity model=ae,vit | cavity-ae cavity-vit",
                "airfoil lr >= 5e-3 | airfoil-fno airfoil-unet",
                "airfoil lr>5e-3 | airfoil-fno",
                "cylinder batch!=4 | cylinder-deeponet cylinder-pt cylinder-warp",
                "parameters>160k fourier=yes | double-cone-fno-fourier",
                "cylinder error>10% | cylinder-pt",
                "cavity-pt lr< | cavity-pt"
            })
    void aFilterKeepsTheRunsThatMeetEveryTerm(String filter, String names) {
        assertThat(list(filter, "name", false).runs()).map(RunSummary::name).containsExactly(names.split(" "));
    }

    @Test
    void aWrongFilterNamesItsMistake() {
        assertThatThrownBy(() -> RunFilter.parse("rate<1")).hasMessageContainingAll("rate", "lr");
        assertThatThrownBy(() -> RunFilter.parse("lr<0,01")).hasMessageContainingAll("needs a number", "0,01");
    }

    @Test
    void numbersSortByValueAndMissingValuesComeLastInBothDirections() {
        assertThat(list("cavity", "epochs", true).runs())
                .map(run -> run.run().manifest().protocol().epochs())
                .isSortedAccordingTo(Comparator.reverseOrder());
        for (boolean descending : List.of(false, true)) {
            assertThat(list("sharp unet", "bands", descending).runs())
                    .map(RunSummary::name)
                    .containsExactly("double-cone-sharp-unet-fourier", "double-cone-sharp-unet");
        }
    }

    @Test
    void twoRunsDifferOnlyInTheOptionThatOneWasGiven() {
        RunListing pair = list("cavity fno", "name", false);
        assertThat(RunColumn.differences(pair.runs())).map(RunColumn::key).containsExactly("distribution");
        assertThat(pair.firstVaryingSetting().key()).isEqualTo("distribution");
    }
}
