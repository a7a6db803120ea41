package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FinderEventsTest {
    @Test
    void finderOpensItsFilesButNotTheWordsOfTheCommandLineAndQuitStillWorks() {
        Path argument = Path.of("run").toAbsolutePath();
        Path demo = Path.of("lecture.demo").toAbsolutePath();
        List<Object> received = new ArrayList<>();
        Application.EventHandler standard = new Application.EventHandler() {
            @Override
            public void handleQuitAction(Application application, long time) {
                received.add("quit");
            }
        };
        FinderEvents events = new FinderEvents(standard, List.of(argument), received::addAll);

        events.handleOpenFilesAction(
                null, 0, new String[] {"transportbench.Main", "open", argument.toString(), demo.toString()});
        events.handleQuitAction(null, 0);

        assertThat(received).containsExactly(demo, "quit");
    }
}
