package transportbench.job.gpu;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import transportbench.tensor.Cards;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Libtorch;
import transportbench.train.Target;

/**
 * What a training on CUDA could have at one moment.
 *
 * @param cards the first usable card and all others of its model, since one self-test speaks for them all
 * @param problem why {@code auto} takes the CPU
 * @param passed whether the libtorch has passed its self-test with these cards and their driver
 */
public record Availability(
        Optional<Libtorch> libtorch, List<Hardware.Card> cards, Optional<String> problem, boolean passed) {
    static Availability lacking(String problem) {
        return new Availability(Optional.empty(), List.of(), Optional.of(StringUtils.stripEnd(problem, ".")), false);
    }

    /** Before any self-test is taken into account. */
    static Availability of(Optional<Libtorch> libtorch, Cards found) {
        Requirements requirements = libtorch.map(Requirements::of).orElse(Requirements.STANDARD);
        List<Hardware.Card> usable = found.visible().stream()
                .filter(card -> requirements.unmetBy(card).isEmpty())
                .toList();
        if (usable.isEmpty()) {
            String problem = found.visible().stream()
                    .findFirst()
                    .flatMap(requirements::unmetBy)
                    .orElse(found.note());
            return new Availability(libtorch, usable, Optional.of(problem), false);
        }
        return new Availability(
                libtorch,
                usable.stream()
                        .filter(card -> card.name().equals(usable.get(0).name()))
                        .toList(),
                Optional.empty(),
                false);
    }

    /** The card that a worker gets. */
    public Optional<Hardware.Card> card() {
        return cards.stream().findFirst();
    }

    public Availability on(Hardware.Card card) {
        return new Availability(libtorch, List.of(card), problem, passed);
    }

    /** What {@code auto} comes to, provided that a self-test that is still due passes. */
    public Target target() {
        return problem.map(Target::cpu)
                .orElseGet(() -> new Target(
                        Device.CUDA,
                        card(),
                        passed ? "the card has passed its self-test" : "the card has yet to take its self-test"));
    }

    /** Gives a process the libtorch and the card. A UUID means the same card to CUDA as to nvidia-smi; an index may not. */
    public void select(Map<String, String> environment) {
        libtorch.ifPresent(library -> library.select(environment));
        card().ifPresent(card -> environment.put(Hardware.VISIBLE_CARDS, card.id()));
    }
}
