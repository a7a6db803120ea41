package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.compare.ComparisonService;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.WhatIf;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.ViewOptions;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.io.Csv;
import transportbench.plot.field.ContourData;
import transportbench.run.Run;
import transportbench.run.config.TrainingOptions;
import transportbench.task.Quality;
import transportbench.task.SolverOptions;

class EstimateCommandsTest {
    private static final Path WARP = Fixtures.SAMPLES.resolve("runs/cylinder-warp");
    private static final Path FNO = Fixtures.SAMPLES.resolve("runs/cylinder-fno");

    @TempDir
    Path temp;

    @Test
    void aNetworksWallIsExportedAsADatasetsIs() throws IOException {
        CommandRun.output("export", FNO, "--case", 9, "--wall", "--out", temp.resolve("run.csv"));
        CommandRun.output(
                "export",
                Fixtures.SAMPLES.resolve("cylinder"),
                "--case",
                9,
                "--wall",
                "--out",
                temp.resolve("data.csv"));

        assertThat(Files.readAllLines(temp.resolve("run.csv")).get(0)).isEqualTo("x,y,p,tau,q");
        List<double[]> predicted = Csv.readNumbers(temp.resolve("run.csv"), 5);
        List<double[]> solved = Csv.readNumbers(temp.resolve("data.csv"), 5);
        assertThat(predicted).hasSameSizeAs(solved);
        assertThat(predicted.get(20)).startsWith(solved.get(20)[0], solved.get(20)[1]);
        assertThat(predicted.get(20)[2])
                .isCloseTo(solved.get(20)[2], withinPercentage(10))
                .isNotEqualTo(solved.get(20)[2]);
    }

    @Test
    void evaluateGivesTheLoadsAndHowOftenTheBandHolds() throws IOException {
        String text = CommandRun.output("evaluate", WARP, FNO, "--json");
        JsonNode entries = new ObjectMapper().readTree(text);

        JsonNode drag = entries.at("/0/loads/drag");
        assertThat(drag.path("error").asDouble()).isBetween(0.0001, 0.01);
        assertThat(drag.path("reference")).hasSize(13);
        assertThat(drag.at("/low/0").asDouble())
                .isLessThan(drag.at("/predicted/0").asDouble());
        assertThat(entries.at("/0/wall/q").asDouble()).isBetween(0.001, 0.05);
        assertThat(entries.at("/0/uncertainty/field_coverage").asDouble()).isBetween(0.85, 0.95);
        assertThat(entries.at("/1/loads/drag/low/0").isNull()).isTrue();
        assertThat(entries.at("/1/uncertainty").isNull()).isTrue();
    }

    @Test
    void aPredictionComesWithItsLoadsAndTheirIntervals() throws IOException {
        Path out = temp.resolve("predicted");
        CommandRun.output("predict", WARP, "--kn", 0.2, "--ma", "5,10", "--out", out);

        List<String> lines = Files.readAllLines(out.resolve("loads.csv"));
        assertThat(lines.get(0)).startsWith("kn,ma,drag,drag_low,drag_high,peak_heating,");
        double[] row = Stream.of(lines.get(1).split(","))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(row[2]).isBetween(1.6, 2.2).isStrictlyBetween(row[3], row[4]);
        double[] beyond = Stream.of(lines.get(2).split(","))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(beyond[4] / beyond[3] - 1).isGreaterThan(1.2 * (row[4] / row[3] - 1));
        assertThat(Dataset.open(out).read(0).wall()).isNotNull();
    }

    @Test
    void theChartsHoldTheBandTheParityAndTheReliability() throws IOException {
        Path out = temp.resolve("chart.csv");
        CommandRun.output("plot", WARP, FNO, "--part", "wall", "--wall-load", "heat-flux", "--out", out);
        assertThat(Files.readString(out))
                .contains("q [W/m²]", "Warp (ours), 90% band, high")
                .doesNotContain("FNO, 90%");

        CommandRun.output("plot", WARP, FNO, "--part", "parity", "--out", out, "--force");
        assertThat(Files.readAllLines(out))
                .filteredOn(line -> line.contains("Drag") && line.contains(",FNO,"))
                .hasSize(13);

        CommandRun.output("plot", WARP, "--part", "reliability", "--out", out, "--force");
        assertThat(Files.readAllLines(out))
                .filteredOn(line -> line.contains(",Fields,"))
                .hasSize(11);
        CommandRun.of("plot", FNO, "--part", "reliability", "--out", out, "--force")
                .failsWith("needs a run with error bars");
    }

    @Test
    void theBandStandsBesideTheErrorAndTakesItsPlaceInAWhatIf() {
        Run warp = Run.open(WARP);
        ComparisonSpec spec = new ComparisonSpec(warp.dataset(), 9, List.of(Run.open(FNO), warp));
        PanelOptions panels = new PanelOptions(
                PanelOptions.Arrangement.SIDE_BY_SIDE,
                PanelOptions.Layout.TRUE_SHAPE,
                PanelOptions.Errors.BAND,
                true,
                null,
                "",
                "");
        ViewOptions view = new ViewOptions(
                "p", ColourOptions.DEFAULT, panels, List.of(Layer.DISPLACEMENT), ProfileSelection.DEFAULT);
        try (ComparisonService service = new ComparisonService()) {
            Function<ComparisonSpec, List<String>> lowerRow = shown -> new ContourData(service.compare(shown), view)
                    .panelContents.stream()
                            .filter(content -> content.row() == 1)
                            .map(content ->
                                    content.column() + " " + content.heading().title())
                            .toList();

            assertThat(lowerRow.apply(spec)).containsExactly("0 Warp (ours), 90% band", "1 FNO", "2 Warp (ours)");
            assertThat(lowerRow.apply(spec.at(9, new WhatIf(spec.conditions().with("ma", 3), null))))
                    .containsExactly("2 Warp (ours), 90% band");
        }
    }

    @Test
    void refiningAddsTrainingCasesKeepsTheTestCasesAndCanBeRepeated() {
        Path data = temp.resolve("data");
        Path first = temp.resolve("first");
        Path out = temp.resolve("refined");
        CommandRun.output("simulate", "cavity", "--quality", "draft", "--kn", "0.2,0.21,0.22,0.9,1", "--out", data);
        Run old = Fixtures.train(Dataset.open(data), "warp", TrainingOptions.NONE, first);

        assertThat(CommandRun.output("refine", first, "--cases", 2).lines())
                .hasSize(3)
                .startsWith("kn");
        String report = CommandRun.output("refine", first, "--cases", 2, "--out", out);

        Run refined = Run.open(out.resolve("run"));
        assertThat(refined.manifest().split().test())
                .isEqualTo(old.manifest().split().test());
        assertThat(refined.manifest().split().train())
                .containsAll(old.manifest().split().train())
                .endsWith(5, 6);
        assertThat(refined.dataset().cases().get(5).get("kn")).isBetween(0.25, 0.8);
        assertThat(CommandRun.output("refine", first, "--cases", 2, "--out", out))
                .isEqualTo(report);
        CommandRun.of("refine", first, "--cases", 3, "--out", out).failsWith("holds other cases");
        CommandRun.of("refine", Fixtures.SAMPLES.resolve("runs/double-cone-unet"), "--out", temp.resolve("old"))
                .failsWith("another release's solver");
    }

    @Test
    void aWarmCavityEndsAtTheColdSolution() {
        Path warm = temp.resolve("warm");
        Path cavity = Fixtures.SAMPLES.resolve("runs/cavity-fno");
        CommandRun.output(
                "simulate", "cavity", "--quality", "draft", "--kn", 0.3, "--start-from", cavity, "--out", warm);
        FlowCase cold = Fixtures.TASK
                .solver()
                .create(new SolverOptions(Quality.DRAFT, 2, 0))
                .solve(Fixtures.knudsen(0.3));

        assertThat(Dataset.open(warm).read(0).values("rho_u")).containsExactly(cold.values("rho_u"), within(1e-7f));
        assertThat(Dataset.open(warm).checkpoint(0).load()).isEmpty();
        CommandRun.of("simulate", "cylinder", "--start-from", WARP, "--out", temp.resolve("a"))
                .failsWith("cannot start from a given flow");
        CommandRun.of("simulate", "double-cone", "--start-from", cavity, "--out", temp.resolve("a"))
                .failsWith("does not come from");
        assertThat(temp.resolve("a")).doesNotExist();
    }
}
