package transportbench.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.Names;
import transportbench.base.UserException;
import transportbench.field.Parameter;
import transportbench.plot.Animation;
import transportbench.plot.Page;
import transportbench.study.Subject;
import transportbench.study.view.View;
import transportbench.task.Task;
import transportbench.task.Trait;

/** The options of {@code plot} that go through cases or epochs. */
final class AnimationOptions {
    private static final String TRAINING = "training";

    @Option(
            names = "--animate",
            paramLabel = "WHAT",
            description = "Write a GIF: of the runs' 'training', or through a parameter such as kn.")
    private @Nullable String what;

    @Option(
            names = "--epoch",
            paramLabel = "N",
            description = "Show the runs at their last snapshots up to this epoch.")
    private @Nullable Integer epoch;

    /** Those that the file may have. */
    List<String> extensions(Path file, boolean wholeView) {
        if (what == null
                ? FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(Animation.EXTENSION)
                : !wholeView) {
            throw new UserException("A GIF animates the whole view; give --animate, and neither --part nor --panel.");
        }
        return what == null ? Stream.of(Page.Format.values()).map(Names::of).toList() : List.of(Animation.EXTENSION);
    }

    Subject applyTo(Subject subject) {
        if (epoch == null) {
            return subject;
        }
        if (epoch < 1 || subject.snapshots().isEmpty()) {
            throw new UserException(
                    "--epoch needs a number from 1, and a run with snapshots of its training; leave it out.");
        }
        return subject.asOf(epoch);
    }

    Optional<Animation> of(Subject subject, View view) {
        Map<String, Supplier<Animation>> choices = new LinkedHashMap<>();
        choices.put(TRAINING, () -> Animation.training(subject, view));
        Task task = subject.dataset().task();
        for (Trait trait : task.traits()) {
            String name = task.parameters().stream()
                    .filter(each -> each.symbol().equals(trait.symbol()))
                    .map(Parameter::name)
                    .findFirst()
                    .orElse(trait.symbol().toLowerCase(Locale.ROOT));
            choices.putIfAbsent(name, () -> Animation.sweep(subject, trait, view));
        }
        return Optional.ofNullable(what)
                .map(name -> Names.find("animation", name, List.copyOf(choices.entrySet()), Map.Entry::getKey)
                        .getValue()
                        .get());
    }
}
