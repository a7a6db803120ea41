package transportbench.cli.options;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Expands {@code *} and {@code ?} in paths, which Windows' shells leave to the program. */
public final class Wildcards {
    private Wildcards() {}

    /**
     * Replaces each pattern by the paths that match it, in name order. A pattern without a match stays as it is, and so
     * does the value of an option that takes no path.
     */
    public static String[] expand(CommandSpec root, String... arguments) {
        if (arguments.length == 0 || !root.subcommands().containsKey(arguments[0])) {
            return arguments;
        }
        CommandSpec command =
                Objects.requireNonNull(root.subcommands().get(arguments[0])).getCommandSpec();
        List<String> expanded = new ArrayList<>(List.of(arguments[0]));
        for (int k = 1; k < arguments.length; k++) {
            String word = arguments[k];
            boolean pattern = isPattern(word) && !word.startsWith("-") && pathMayFollow(command, arguments[k - 1]);
            List<String> paths = pattern ? matches(word) : List.of();
            expanded.addAll(paths.isEmpty() ? List.of(word) : paths);
        }
        return expanded.toArray(String[]::new);
    }

    public static boolean isPattern(String text) {
        return StringUtils.containsAny(text, '*', '?');
    }

    private static boolean pathMayFollow(CommandSpec command, String word) {
        OptionSpec option = command.optionsMap().get(word);
        return option == null || option.arity().max() == 0 || option.auxiliaryTypes()[0] == Path.class;
    }

    private static List<String> matches(String pattern) {
        List<String> found = List.of("");
        // Each part keeps the separator that follows it.
        for (String part : pattern.split("(?<=[/\\\\])", -1)) {
            String name = StringUtils.stripEnd(part, "/\\");
            found = found.stream()
                    .flatMap(folder -> (isPattern(name) ? namesIn(folder, name) : Stream.of(name))
                            .map(match -> folder + match + part.substring(name.length())))
                    .toList();
        }
        return found.stream().filter(path -> new File(path).exists()).toList();
    }

    /** As in a Unix shell, a wildcard does not match a leading dot. That leaves out folders that are being written. */
    private static Stream<String> namesIn(String folder, String pattern) {
        return Stream.ofNullable(new File(folder.isEmpty() ? "." : folder).list())
                .flatMap(Stream::of)
                .filter(name -> pattern.startsWith(".") || !name.startsWith("."))
                .filter(name -> FilenameUtils.wildcardMatch(name, pattern, IOCase.INSENSITIVE))
                .sorted();
    }
}
