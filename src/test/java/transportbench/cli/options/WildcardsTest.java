package transportbench.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class WildcardsTest {
    private final CommandSpec root = CommandSpec.create()
            .addSubcommand(
                    "plot",
                    CommandSpec.create()
                            .addOption(OptionSpec.builder("--note")
                                    .type(String.class)
                                    .build())
                            .addOption(OptionSpec.builder("--samples")
                                    .type(Path.class)
                                    .build())
                            .addOption(OptionSpec.builder("--force")
                                    .type(boolean.class)
                                    .build()));

    private String runs;

    @BeforeEach
    void makeFolders(@TempDir Path temp) throws IOException {
        runs = temp + "/";
        for (String name : List.of("fno-2/cases", "FNO-1", "unet [a]/cases", ".fno-3.7.partial")) {
            Files.createDirectories(temp.resolve(name));
        }
    }

    @Test
    void aPatternGivesItsMatchesInOrderWhateverTheirCase() {
        assertThat(Wildcards.expand(root, "plot", "--force", runs + "*fno*", "--samples", runs + "unet [?]"))
                .containsExactly("plot", "--force", runs + "FNO-1", runs + "fno-2", "--samples", runs + "unet [a]");
    }

    @Test
    void anyPartOfAPathMayBeAPattern() {
        assertThat(Wildcards.expand(root, "plot", runs + "*/cases"))
                .containsExactly("plot", runs + "fno-2/cases", runs + "unet [a]/cases");
    }

    @Test
    void textAndPatternsWithoutAMatchStayAsTheyAre() {
        String[] arguments = {"plot", "--note", runs + "*", runs + "vit-*", "--note=*", ""};
        assertThat(Wildcards.expand(root, arguments)).containsExactly(arguments);
    }
}
