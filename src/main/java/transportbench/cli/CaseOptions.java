package transportbench.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.task.CaseTables;
import transportbench.task.Task;

/** The options that list parameter values. */
final class CaseOptions {
    @Option(names = "--kn", paramLabel = "LIST", description = "Knudsen numbers, comma-separated.")
    private @Nullable String knudsen;

    @Option(
            names = "--param",
            paramLabel = "NAME=LIST",
            description = "Values of any of the task's parameters. The lists form a product.")
    private Map<String, String> named = new LinkedHashMap<>();

    /** The task's full case table if nothing was given. */
    List<Conditions> cases(Task task) {
        Map<String, String> lists = new LinkedHashMap<>(named);
        if (knudsen != null && lists.put("kn", knudsen) != null) {
            throw new UserException("kn is given twice; use --kn or --param, not both.");
        }
        return CaseTables.of(task, lists);
    }
}
