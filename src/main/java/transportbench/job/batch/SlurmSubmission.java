package transportbench.job.batch;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;

/**
 * The contents of {@code submitted.json}, from which the status tells why a job ended unfinished.
 *
 * @param messages the folder in which Slurm writes each job's output until the script opens its log
 * @param jobs the name of each job, by its Slurm id
 */
record SlurmSubmission(int formatVersion, String messages, Map<String, String> jobs) {
    private static final int FORMAT_VERSION = 1;
    private static final int LINES_SHOWN = 3;
    private static final int NAMES_SHOWN = 3;
    private static final Set<String> ENDED_STATES = Set.of(
            "COMPLETED",
            "CANCELLED",
            "FAILED",
            "TIMEOUT",
            "NODE_FAIL",
            "BOOT_FAIL",
            "DEADLINE",
            "OUT_OF_MEMORY",
            "PREEMPTED");

    /** What Slurm says of a job, which it forgets some minutes after the job's end. */
    record State(String name, String reason, String node) {
        /** The format of {@code squeue} that {@link #parse} reads. */
        static final String FORMAT = "%i|%T|%r|%N";

        static Map<String, State> parse(String printed) {
            return printed.lines()
                    .map(line -> line.strip().split("\\|", -1))
                    .filter(parts -> parts.length == 4)
                    .collect(Collectors.toMap(
                            parts -> parts[0],
                            parts -> new State(parts[1], parts[2], parts[3]),
                            (first, second) -> first));
        }

        String describe() {
            return name + (reason.equals("None") ? "" : " (" + reason + ")") + (node.isEmpty() ? "" : " on " + node)
                    + ".";
        }
    }

    SlurmSubmission(Path messages, Map<String, String> jobs) {
        this(FORMAT_VERSION, messages.toString(), jobs);
    }

    static Path file(Batch batch) {
        return batch.path().resolve(SlurmRunner.FOLDER).resolve("submitted.json");
    }

    static Optional<SlurmSubmission> read(Batch batch) {
        return Optional.of(file(batch))
                .filter(Files::exists)
                .map(file -> Json.readVersioned(file, SlurmSubmission.class, FORMAT_VERSION));
    }

    /** Returns the option that has Slurm name a job's file after its id. Slurm reads a single % as a pattern. */
    static String outputOption(Path messages, boolean array) {
        return "--output=" + messages.toString().replace("%", "%%") + (array ? "/%A_%a.txt" : "/%j.txt");
    }

    /** Returns a line for each reason why some of the unfinished jobs have ended. */
    List<String> problems(Set<String> unfinished, Map<String, State> states) {
        Map<String, List<String>> jobsByReason = new LinkedHashMap<>();
        jobs.forEach((id, name) -> {
            Optional<State> state = Optional.ofNullable(states.get(id));
            if (unfinished.contains(name)
                    && state.map(known -> ENDED_STATES.contains(known.name)).orElse(true)) {
                jobsByReason
                        .computeIfAbsent(reason(id, state), key -> new ArrayList<>())
                        .add(name);
            }
        });
        return jobsByReason.entrySet().stream()
                .map(group -> listed(group.getValue()) + ": " + group.getKey())
                .toList();
    }

    private String reason(String id, Optional<State> state) {
        Path file = Path.of(messages, id + ".txt");
        String ending = state.map(State::describe).orElse("Slurm no longer lists it.");
        if (Files.exists(file)) {
            List<String> lines = new String(AtomicFiles.read(file), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .distinct()
                    .toList();
            return (ending + " "
                            + String.join(" ", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size())))
                    .strip();
        }
        if (state.filter(known -> known.name.equals("CANCELLED")).isPresent()) {
            return ending + " It did not start.";
        }
        return "%s It did not start. %s node could not write in %s; give --messages a folder that every node can write."
                .formatted(ending, state.isPresent() ? "Probably the" : "Either it was cancelled, or its", messages);
    }

    private static String listed(List<String> names) {
        return names.size() <= NAMES_SHOWN
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more";
    }
}
