package transportbench.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.io.Dataset;
import transportbench.study.Comparer;
import transportbench.study.Comparison;
import transportbench.study.Diagnosis;
import transportbench.study.Recoverer;
import transportbench.study.Subject;
import transportbench.study.view.Layer;
import transportbench.study.view.Limits;
import transportbench.study.view.View;
import transportbench.task.CaseTables;
import transportbench.task.Trait;

/**
 * A view of one subject after another, with colours that keep their values.
 *
 * @param sharedErrors whether the errors keep theirs too
 */
public record Animation(List<Subject> frames, View view, boolean sharedErrors) {
    public static final String EXTENSION = "gif";
    private static final int MOST_FRAMES = 40;

    /** Through the finished cases along a trait, with the subject's other traits held where the dataset allows it. */
    public static Animation sweep(Subject subject, Trait trait, View view) {
        Dataset dataset = subject.dataset();
        List<Integer> cases = CaseTables.sweep(dataset.task(), dataset.cases(), trait, subject.index()).stream()
                .filter(Set.copyOf(dataset.present())::contains)
                .toList();
        if (cases.size() < 2) {
            throw new UserException("A sweep needs two cases, and " + dataset.folder() + " has fewer; simulate more.");
        }
        return new Animation(
                Lists.spread(cases, Math.min(MOST_FRAMES, cases.size())).stream()
                        .map(index -> subject.at(index, null))
                        .toList(),
                view,
                true);
    }

    /** Through the runs' snapshots, to their latest weights. The errors shrink too far for one range. */
    public static Animation training(Subject subject, View view) {
        List<Integer> epochs = subject.snapshots();
        if (epochs.isEmpty()) {
            throw new UserException(
                    "None of these runs has snapshots of its training. Train one of at most 1.3M parameters, for some epochs and without --compact.");
        }
        return new Animation(
                Stream.concat(Lists.spread(epochs, Math.min(MOST_FRAMES - 1, epochs.size())).stream(), Stream.of(0))
                        .map(subject::asOf)
                        .toList(),
                view,
                false);
    }

    public byte[] gif(Monitor monitor) {
        int total = 2 * frames.size();
        List<Contours> unlocked = new ArrayList<>();
        try (Comparer comparer = new Comparer()) {
            for (Subject frame : frames) {
                monitor.throwIfStopped();
                monitor.report(unlocked.size(), total, "Predicting");
                unlocked.add(new Contours(comparer.compare(frame).whole(), view));
            }
        }
        View locked = view.locked(
                unlocked.stream().map(Contours::limits).reduce(Limits::union).orElseThrow(),
                sharedErrors
                        ? unlocked.stream()
                                .flatMap(each -> each.errorLimits().stream())
                                .reduce(Limits::union)
                                .orElse(null)
                        : view.panels().errorLock());
        Recoverer recoverer = new Recoverer();
        return Gif.of(frames.size(), frame -> {
            monitor.throwIfStopped();
            monitor.report(frames.size() + frame, total, "Drawing");
            return page(unlocked.get(frame).comparison(), locked, recoverer);
        });
    }

    /** Without the findings, whose number would change the page's size. */
    private static Page page(Comparison comparison, View view, Recoverer recoverer) {
        Optional<Diagnosis> shocks = Optional.of(comparison)
                .filter(any -> view.layers().contains(Layer.SHOCKS))
                .map(Diagnosis::of);
        return new Sheet(
                        new Display(
                                new Contours(comparison, view),
                                view,
                                shocks,
                                view.velocities().shown() ? recoverer.recover(comparison) : Optional.empty()),
                        false)
                .page();
    }
}
