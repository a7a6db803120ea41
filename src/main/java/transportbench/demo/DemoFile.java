package transportbench.demo;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.base.Installation;
import transportbench.base.UserException;
import transportbench.compare.SavedComparison;
import transportbench.compare.view.DemoLayout;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;

/**
 * Reads and writes demo files, and holds the result of reading one.
 *
 * @param faults a message with the step's number and the cause, for each step that is left out or incomplete
 */
public record DemoFile(Demo demo, List<String> faults) {
    public static final String EXTENSION = "demo";
    private static final int FORMAT_VERSION = 1;
    private static final long MAX_FILE_BYTES = 20_000_000;
    private static final Pattern STEP_POINTER = Pattern.compile("^/steps/(\\d+)");

    /** The file, title and summary by which a demo is listed. */
    public record Listing(Path file, String title, String summary) {}

    /** The file as it is read. Its steps stay unparsed, so that an error in one does not affect the others. */
    record Content(
            int formatVersion,
            String title,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String summary,
            List<JsonNode> steps) {}

    record WrittenContent(int formatVersion, String title, String summary, List<StoredStep> steps) {}

    record StoredStep(
            String title,
            String text,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String exercise,
            DemoLayout staging,
            @JsonSetter(nulls = Nulls.SET) @Nullable LiveTraining training,
            SavedComparison.Content comparison) {}

    public static boolean hasExtension(Path file) {
        return FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(EXTENSION);
    }

    /** Lists the demos that ship with the program. */
    public static List<Listing> shipped() {
        return Installation.sampleData().stream()
                .flatMap(samples -> AtomicFiles.list(samples.resolve("demos")).stream())
                .filter(DemoFile::hasExtension)
                .map(file -> {
                    Content content = content(file);
                    return new Listing(file, content.title(), content.summary());
                })
                .toList();
    }

    /** Reads a demo and skips any faulty step. Throws if no step can be opened. */
    public static DemoFile read(Path file) {
        Content content = content(file);
        if (content.steps().isEmpty() || content.steps().size() > Demo.MAX_STEPS) {
            throw AtomicFiles.damaged(
                    file,
                    "it has %d steps, and a demo has 1 to %d"
                            .formatted(content.steps().size(), Demo.MAX_STEPS));
        }
        List<DemoStep> steps = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (int k = 0; k < content.steps().size(); k++) {
            JsonNode node = content.steps().get(k);
            String name = "Step %d (%s)"
                    .formatted(k + 1, StringUtils.abbreviate(node.path("title").asText("untitled"), 60));
            try {
                steps.add(step(file, node, problem -> faults.add(name + " is incomplete. " + problem)));
            } catch (UserException e) {
                faults.add(name + " cannot be shown. " + e.getMessage());
            }
        }
        if (steps.isEmpty()) {
            throw new UserException("No step of " + file + " opens. " + faults.get(0));
        }
        return new DemoFile(new Demo(content.title(), content.summary(), steps), faults);
    }

    public static void write(Path file, Demo demo) {
        EnumNames.byExtension(file, List.of(EXTENSION), extension -> extension);
        List<StoredStep> steps = new ArrayList<>();
        for (DemoStep step : demo.steps()) {
            try {
                Optional.ofNullable(step.liveTraining())
                        .ifPresent(live -> live.check(step.spec().dataset()));
            } catch (UserException e) {
                throw new UserException(
                        "The training of step %d cannot run. %s".formatted(steps.size() + 1, e.getMessage()), e);
            }
            steps.add(new StoredStep(
                    step.title(),
                    step.text(),
                    step.exercise(),
                    step.layout(),
                    step.liveTraining(),
                    SavedComparison.content(file, step.spec(), step.view())));
        }
        Json.write(file, new WrittenContent(FORMAT_VERSION, demo.title(), demo.summary(), steps));
    }

    private static DemoStep step(Path file, JsonNode node, Consumer<String> onMissing) {
        if (!node.isObject()) {
            throw AtomicFiles.damaged(file, "the step is not a JSON object");
        }
        StoredStep stored = Json.readPart(file, node, StoredStep.class);
        SavedComparison saved = SavedComparison.of(stored.comparison(), file);
        Optional.ofNullable(stored.training())
                .ifPresent(live -> live.check(saved.spec().dataset()));
        if (saved.spec().whatIf() == null
                && !saved.spec().dataset().finishedCases().contains(saved.spec().index())) {
            throw new UserException("Case %d of %s is missing; resume that dataset."
                    .formatted(saved.spec().index(), saved.spec().dataset().folder()));
        }
        saved.missing().forEach(onMissing);
        return new DemoStep(
                stored.title(),
                stored.text(),
                stored.exercise(),
                saved.spec(),
                saved.view(),
                stored.staging(),
                stored.training());
    }

    private static Content content(Path file) {
        if (file.toFile().length() > MAX_FILE_BYTES) {
            throw new UserException(file + " is over 20 MB, which no demo is; open another file.");
        }
        try {
            return Json.readVersioned(file, Content.class, FORMAT_VERSION);
        } catch (UserException e) {
            throw STEP_POINTER
                    .matcher(Json.syntaxErrorPointer(file))
                    .results()
                    .findFirst()
                    .map(step -> new UserException(
                            "Step %d breaks off. %s".formatted(Integer.parseInt(step.group(1)) + 1, e.getMessage()), e))
                    .orElse(e);
        }
    }
}
