package transportbench.job.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generates the batch scripts that Slurm runs. Every path and name in them is quoted. */
final class SlurmScript {
    /**
     * The script of an array job. Slurm sends its time-limit warning (USR1) only to the shell, which forwards it as
     * TERM so that the worker writes a checkpoint, and then requeues the job if it is unfinished.
     */
    private static final String ARRAY_TEMPLATE = """
            items=(%s)
            trap 'warned=yes; kill -TERM "$worker"' USR1
            trap 'kill -TERM "$worker"' TERM
            %s "${items[$SLURM_ARRAY_TASK_ID]}" &
            worker=$!
            # A signal ends a wait early.
            until wait "$worker"; status=$?; ! kill -0 "$worker" 2>/dev/null; do :; done
            if [ "${warned:-}" ] && [ "$status" != 0 ]; then
              scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
            fi
            """;

    /** Opens the log. Slurm's own output file stays open as descriptor 3. */
    private static final String OPENING = """
            #!/bin/bash
            cd %s 2>/dev/null || { echo "The node $HOSTNAME cannot reach the folder; put it on a shared file system." >&2; exit 1; }
            exec 3>&2 >>"$SLURM_JOB_ID.log" || exit
            exec 2>&1
            """;

    /** Copies a failure's last line to Slurm's file, for the status. A job that a signal ended has not failed. */
    private static final String ENDING = """
            if ((status > 0 && status < 128)); then
              tail -n 1 "$SLURM_JOB_ID.log" >&3
            fi
            exit "$status"
            """;

    private SlurmScript() {}

    static String single(Path folder, ProcessBuilder program) {
        return preamble(folder, program) + quotedWords(program.command()) + "\nstatus=$?\n" + ENDING;
    }

    /** Returns a script in which each job of the array passes one of the names to the worker. */
    static String array(Path folder, ProcessBuilder worker, List<String> names) {
        return preamble(folder, worker)
                + ARRAY_TEMPLATE.formatted(quotedWords(names), quotedWords(worker.command()))
                + ENDING;
    }

    /**
     * Returns the lines that open the log and set the environment. A job inherits the submitter's environment, so only
     * the differences are set.
     */
    private static String preamble(Path folder, ProcessBuilder program) {
        Stream<String> removed = System.getenv().keySet().stream()
                .filter(name -> !program.environment().containsKey(name))
                .map(name -> "unset " + quoted(name));
        Stream<String> changed = program.environment().entrySet().stream()
                .filter(variable -> !variable.getValue().equals(System.getenv(variable.getKey())))
                .map(variable -> "export " + quoted(variable.getKey() + "=" + variable.getValue()));
        return Stream.concat(removed, changed)
                .sorted()
                .map(line -> line + "\n")
                .collect(Collectors.joining("", OPENING.formatted(quoted(folder.toString())), ""));
    }

    private static String quotedWords(List<String> words) {
        return words.stream().map(SlurmScript::quoted).collect(Collectors.joining(" "));
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
