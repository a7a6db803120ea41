package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.analysis.inspect.ArtifactMetric;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.SavedComparison;
import transportbench.compare.view.Camera;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.ColourMap;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.Probe;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.field.GridIndex;
import transportbench.field.ProfilePath;
import transportbench.io.AtomicFiles;
import transportbench.run.Run;
import transportbench.run.config.TrainingOptions;

class PlotCommandTest {
    @TempDir
    Path temp;

    private Dataset data;
    private Run mean;
    private Run pod;

    @BeforeEach
    void train() {
        data = Fixtures.dataset(temp.resolve("work/data"), 10);
        mean = Fixtures.train(data, "mean", TrainingOptions.NONE, temp.resolve("work/=mean"));
        pod = Fixtures.train(data, "pod", TrainingOptions.NONE, temp.resolve("work/pod"));
    }

    private Path saved() {
        Path file = temp.resolve("work/saved.json");
        SavedComparison.write(file, new ComparisonSpec(data, 3, List.of(mean, pod)), ViewOptions.of("q_y"));
        return file;
    }

    private List<String> csv(String part, Object... paths) throws IOException {
        Path file = temp.resolve(part + ".csv");
        CommandRun.output(Stream.concat(Stream.of("plot", "--part", part, "--out", file), Stream.of(paths))
                .toArray());
        return Files.readAllLines(file);
    }

    @Test
    void chartsAreExportedAsCsv() throws IOException {
        List<String> cut = csv("cut", saved());
        assertThat(cut).hasSize(1 + 3 * Fixtures.GRID.rows()).startsWith("curve,y [L],q_y [ρ₀c₀³]");
        assertThat(Double.parseDouble(cut.get(1).split(",")[2]))
                .isCloseTo(data.read(3).field("q_y").at(0.5, 0), withinPercentage(1e-5));
        assertThat(csv("wall", saved())).hasSize(1 + 3 * Fixtures.GRID.columns());
        assertThat(csv("spectrum", saved()).get(0)).startsWith("curve,wavelength [cells]");
        assertThat(csv("cases", saved())).hasSize(21).startsWith("run,case,role,Kn,relative_l2,physical_relative_l2");
        assertThat(csv("pairs", saved()))
                .filteredOn(row -> row.startsWith("Mean − POD"))
                .hasSize(2);
    }

    @Test
    void aRunsNameIsEscapedInCsvAndSvg() throws IOException {
        Path twin = Fixtures.train(data, "mean", TrainingOptions.NONE, temp.resolve("a&b"))
                .folder();
        assertThat(csv("cut", mean.folder(), twin)).anyMatch(row -> row.startsWith("'=mean,"));
        CommandRun.output("plot", mean.folder(), twin, "--panel", 4, "--out", temp.resolve("one.svg"));
        assertThat(temp.resolve("one.svg"))
                .content(StandardCharsets.UTF_8)
                .contains(">a&amp;b</text")
                .doesNotContain("=mean");
    }

    @Test
    void aSavedComparisonMovesWithItsFoldersAndNamesARunThatHasGone() throws IOException {
        saved();
        Path moved = Files.move(temp.resolve("work"), temp.resolve("moved"));
        AtomicFiles.delete(moved.resolve("pod"));
        CommandRun plot = CommandRun.of("plot", moved.resolve("saved.json"), "--out", temp.resolve("figure.pdf"));
        assertThat(plot.out()).contains("q_y in case 3");
        assertThat(plot.err()).startsWith("warning: The run pod is missing");
        AtomicFiles.delete(moved.resolve("data"));
        CommandRun.of("plot", moved.resolve("saved.json"), "--out", temp.resolve("none.pdf"))
                .failsWith("The dataset data is missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format_version" : 1 | "format_version" : 2 | install a newer
            "zoom" : 1.0         | "zoom" : 0           | view.camera
            "wall" : 0           | "wall" : 4           | does not suit the cavity
            "q_y"                | "mach_n2"            | does not suit the cavity
            "signed"             | "squared"            | view.panels.errors
            "kn" : 0.2           | "kn" : 0.21          | has no case with kn = 0.21
            """)
    void aDamagedComparisonSaysWhatIsWrong(String text, String with, String cause) {
        Path file = saved();
        Fixtures.replace(file, text, with);
        CommandRun.of("plot", file, "--out", temp.resolve("figure.png")).failsWith(cause);
    }

    @Test
    void aComparisonOfTheFirstFormatFindsTheSamplesWhereverTheyAreInstalled() {
        SavedComparison saved = SavedComparison.read(Path.of("src/test/resources/comparison-1.json"));
        assertThat(saved.missing()).isEmpty();
        assertThat(saved.spec().runs()).extracting(Run::name).containsExactly("cylinder-unet", "cylinder-fno");
        assertThat(saved.spec().colours()).containsExactly(2, 0);
        assertThat(saved.spec().index()).isEqualTo(9);
        assertThat(saved.spec().conditions().get("ma")).isEqualTo(3);
        assertThat(saved.view())
                .isEqualTo(new ViewOptions(
                        "p",
                        new ColourOptions(
                                ColourMap.BLUE_RED,
                                ColourOptions.Range.FULL,
                                ColourOptions.Scale.LOG,
                                ColourOptions.Shading.CELLS,
                                new ColourRange(0.1, 0.5)),
                        new PanelOptions(
                                PanelOptions.Arrangement.WIPE,
                                PanelOptions.Layout.TRUE_SHAPE,
                                PanelOptions.Errors.RELATIVE,
                                false,
                                new ColourRange(-5, 5),
                                "cylinder-fno",
                                "cylinder-unet"),
                        List.of(Layer.PROFILES, Layer.STREAMLINES),
                        new ProfileSelection(
                                0,
                                1,
                                new ProfilePath.Drawn(new GridIndex(10, 20), new GridIndex(30, 40.5)),
                                true,
                                List.of(),
                                ChartOptions.DEFAULT,
                                ChartOptions.DEFAULT,
                                null),
                        new Camera(2, 0.1, 0.25),
                        0.4,
                        new Probe(-1, 0.5, true),
                        VelocityViewOptions.HIDDEN,
                        List.of()));
    }

    @Test
    void anInvalidOptionIsRefusedWithTheValidChoices() {
        Path out = temp.resolve("figure.png");
        CommandRun.of("plot", data.folder(), "--out", temp.resolve("figure.csv"))
                .failsWith(".png or .svg or .pdf");
        CommandRun.of("plot", pod.folder(), "--against", mean.folder(), "--out", out)
                .failsWith("Unknown run '=mean'", "pod");
        CommandRun.of("plot", pod.folder(), "--layers", "grid,stream", "--out", out)
                .failsWith("'stream'", "streamlines");
        CommandRun.of("plot", pod.folder(), "--panel", 3, "--out", out).failsWith("between 0 and 2");
        CommandRun.of("plot", pod.folder(), "--part", "pairs", "--out", out).failsWith("needs two runs");
        CommandRun.of("plot", pod.folder().resolve("run.json"), "--out", out).failsWith("not a saved comparison");
        assertThat(out).doesNotExist();
    }

    @Test
    void evaluateReportsTheInspectorsMetricsAndFindings() throws IOException {
        Path run = Fixtures.SAMPLES.resolve("runs/cylinder-vit");
        JsonNode artifacts = new ObjectMapper()
                .readTree(CommandRun.output("evaluate", run, "--json"))
                .at("/0/artifacts");
        assertThat(artifacts.get("figures").fieldNames())
                .toIterable()
                .hasSameElementsAs(Stream.of(ArtifactMetric.values())
                        .map(ArtifactMetric::key)
                        .toList());
        assertThat(artifacts.at("/figures/seams").asDouble()).isPositive();
        assertThat(artifacts.get("findings").findValuesAsText("text"))
                .anyMatch(text -> text.contains("patches of 8 cells"));
        assertThat(CommandRun.output("evaluate", mean.folder()))
                .containsPattern("Run +.*Hotspot")
                .doesNotContain("Thickness");
    }
}
