package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import org.junit.jupiter.api.Test;
import transportbench.Fixtures;
import transportbench.Main;
import transportbench.io.Disk;
import transportbench.study.Leaderboard;
import transportbench.task.Tasks;
import transportbench.train.Run;

/**
 * How soon the leaderboards of the shipped runs are up. Not part of {@code mvn verify}:
 * {@code mvn test -Dtest=LeaderboardBenchmark}.
 */
class LeaderboardBenchmark extends WindowDriver {
    private static final double MOST_SECONDS = 2;

    @Test
    void inTheWindowFromTheClickToTheLastTable() {
        open();
        for (String name : List.of("cavity", "airfoil", "cylinder", "double-cone")) {
            String title = Tasks.named(name).title();
            if (!name.equals("cavity")) {
                choose(title);
            }
            List<String> runs = Fixtures.sampleRuns(name).stream().map(Run::name).toList();
            long start = System.nanoTime();
            robot.interact(() -> ((ToggleButton) find("#show-leaderboard")).fire());
            await(title, () -> find(".table-view") instanceof TableView<?> table
                    && table.getItems().stream().map(row -> ((Leaderboard.Row) row).names()).toList().containsAll(runs)
                    && !find("#score-again").isDisabled());
            double seconds = (System.nanoTime() - start) / 1e9;
            System.out.printf("%s: %d runs in %.2f s%n", title, runs.size(), seconds);
            assertThat(seconds).isLessThan(MOST_SECONDS);
            click("#show-compare");
        }
    }

    @Test
    void onTheCommandLineWithTheStartOfJava() throws IOException {
        List<String> runs = Disk.list(Fixtures.SAMPLES.resolve("runs")).stream().map(Path::toString).toList();
        String java = ProcessHandle.current().info().command().orElseThrow();
        List<String> program = List.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName(), "evaluate");

        long start = System.nanoTime();
        Process process = new ProcessBuilder(Stream.concat(program.stream(), runs.stream()).toList()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        double seconds = (System.nanoTime() - start) / 1e9;

        System.out.printf("evaluate: %d runs in %.2f s%n", runs.size(), seconds);
        assertThat(output).contains("cylinder-fno", "Grad's 13 moments");
        assertThat(seconds).isLessThan(MOST_SECONDS);
    }
}
