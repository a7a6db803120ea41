package transportbench.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.dataset.CaseMasks;
import transportbench.dataset.Dataset;
import transportbench.field.Grid;
import transportbench.field.SamplePoint;
import transportbench.task.KineticModel;
import transportbench.task.Task;

/** The options of {@code plot} that control how the distribution function is shown. Giving any of them turns it on. */
public final class VelocityArguments {
    @Option(
            names = "--at",
            paramLabel = "X,Y",
            description =
                    "A point whose distribution or vibrational levels are drawn, or the cavity's centre or corner. Repeat it for more.")
    private List<String> points = new ArrayList<>();

    @Option(
            names = "--velocity",
            paramLabel = "KIND",
            description =
                    "distribution (the default), departure, shear-stress, heat-flux-x, heat-flux-y or transverse-energy.")
    private @Nullable String function;

    @Option(
            names = "--section",
            paramLabel = "KIND",
            description = "plane (the default), marginal-u, marginal-v, slice-u or slice-v.")
    private @Nullable String section;

    @Option(names = "--velocity-log", description = "Draw the distribution on a log scale.")
    private boolean logarithmic;

    @Option(
            names = "--samples",
            paramLabel = "DIR",
            description = "A dataset of the same case, simulated with --sample. Repeat it for more.")
    private List<Path> samples = new ArrayList<>();

    public ComparisonSpec applyTo(ComparisonSpec spec) {
        List<Dataset> added = samples.stream().map(Dataset::open).toList();
        for (Dataset sampled : added) {
            if (!spec.isSampledBy(sampled)) {
                throw new UserException(
                        "%s holds no sampled velocities of the %s at %s; simulate that case with --sample, or choose another --case."
                                .formatted(
                                        sampled.folder(), spec.dataset().task().name(), spec.conditions()));
            }
        }
        return spec.withSamples(
                Stream.concat(spec.samples().stream(), added.stream()).toList());
    }

    /**
     * Returns the saved options with these applied. Asking for the velocities or for the levels turns them on even if no
     * option was given.
     */
    public VelocityViewOptions applyTo(
            VelocityViewOptions saved, ComparisonSpec spec, boolean velocities, boolean levels) {
        Task task = spec.dataset().task();
        Numbers.requireWithin("The number of points", points.size(), 0, VelocityViewOptions.MAX_PINS);
        if (levels && !task.fields().hasLevels()) {
            throw new UserException("%s has no vibrational levels; simulate the double cone with --gas state-to-state."
                    .formatted(spec.dataset().folder()));
        }
        if (velocities || function != null || section != null || logarithmic || !samples.isEmpty()) {
            return withVelocities(saved, spec);
        }
        if (points.isEmpty() && !levels) {
            return saved;
        }
        return task.fields().hasLevels() ? withLevels(saved, spec.dataset().grid()) : withVelocities(saved, spec);
    }

    private VelocityViewOptions withLevels(VelocityViewOptions saved, Grid grid) {
        List<SamplePoint> pins = points.stream()
                .map(text -> SamplePoint.parse(text).nearestPosition(grid))
                .toList();
        return new VelocityViewOptions(
                true, saved.function(), saved.section(), saved.logarithmic(), pins.isEmpty() ? saved.pins() : pins);
    }

    private VelocityViewOptions withVelocities(VelocityViewOptions saved, ComparisonSpec spec) {
        Task task = spec.dataset().task();
        KineticModel kinetics = task.physics()
                .kinetics()
                .orElseThrow(
                        () -> new UserException(KineticModel.whyAbsent(task) + " Draw the contours or a profile."));
        List<SamplePoint> pins =
                points.stream().map(text -> parsePoint(text, kinetics)).toList();
        Dataset dataset = spec.dataset();
        pins.forEach(point -> point.requireGas(
                CaseMasks.bodyFollowsParameters(task)
                        ? task.domain(dataset.grid(), spec.conditions())
                        : dataset.read(spec.index()).domain()));
        VelocityViewOptions chosen = new VelocityViewOptions(
                true,
                ViewArguments.parseOrDefault(function, saved.function()),
                ViewArguments.parseOrDefault(section, saved.section()),
                logarithmic || saved.logarithmic(),
                pins.isEmpty() ? saved.pins() : pins);
        if (logarithmic && !chosen.onLogScale()) {
            throw new UserException("%s has both signs, and so no log scale; leave out --velocity-log."
                    .formatted(EnumNames.of(chosen.function())));
        }
        return chosen;
    }

    private static SamplePoint parsePoint(String text, KineticModel kinetics) {
        return text.strip().matches("\\p{L}+")
                ? EnumNames.find("point", text, kinetics.landmarks(), KineticModel.Landmark::name)
                        .point()
                : SamplePoint.parse(text);
    }
}
