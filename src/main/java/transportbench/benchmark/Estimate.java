package transportbench.benchmark;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.io.Dataset;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Torch;
import transportbench.train.Cost;

/**
 * What is left of a study, and roughly what that takes.
 *
 * @param parts by task, the simulation's and the trainings' apart
 */
public record Estimate(Study study, List<Part> parts) {
    /** Some of the jobs. */
    public record Part(String title, int done, int jobs, Cost cost) {}

    /** Times each network for a moment, on this processor. */
    public static Estimate of(Study study) {
        Torch.useThreads(1);
        Set<Item> missing = Set.copyOf(study.missing());
        Map<List<Object>, Cost> timed = new HashMap<>();
        Map<String, List<Item>> groups = study.scheme().items().stream()
                .collect(Collectors.groupingBy(
                        item -> (item instanceof Item.Simulated ? "Simulate " : "Train on ")
                                + item.task().name(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return new Estimate(
                study,
                groups.entrySet().stream()
                        .map(group -> {
                            List<Item> left = group.getValue().stream()
                                    .filter(missing::contains)
                                    .toList();
                            Cost cost = left.stream()
                                    .map(item -> remaining(
                                            study,
                                            item,
                                            item instanceof Item.Trained run
                                                    ? timed.computeIfAbsent(
                                                            List.of(run.task(), run.model(), run.variant()),
                                                            same -> training(study, run))
                                                    : simulation(study, item.task())))
                                    .reduce(Cost.NONE, Cost::plus);
                            return new Part(
                                    group.getKey(),
                                    group.getValue().size() - left.size(),
                                    group.getValue().size(),
                                    cost);
                        })
                        .toList());
    }

    public Cost total() {
        return parts.stream().map(Part::cost).reduce(Cost.NONE, Cost::plus);
    }

    /** The titles, then a row for each part. */
    public List<List<String>> table() {
        return Stream.concat(
                        Stream.of(List.of("Step", "Jobs done", "Core time", "Disk")),
                        parts.stream()
                                .map(part -> List.of(
                                        part.title(),
                                        part.done() + " of " + part.jobs(),
                                        Numbers.duration(part.cost().seconds()),
                                        Numbers.bytes(part.cost().bytes()))))
                .toList();
    }

    public String summary() {
        return "Roughly %s on this machine's %s%s, and %s of disk.%s"
                .formatted(
                        Numbers.duration(total().seconds() / Hardware.cores()),
                        Numbers.counted(Hardware.cores(), "core"),
                        study.scheme().device() == Device.CUDA ? " (a card is not timed)" : "",
                        Numbers.bytes(total().bytes()),
                        study.scheme().automatic()
                                ? " The device is %s (auto: %s)."
                                        .formatted(
                                                Names.of(study.scheme().device()),
                                                study.scheme().deviceReason())
                                : "");
    }

    public void requireRoom(long freeBytes) {
        if (total().bytes() > freeBytes) {
            throw new UserException(
                    "This study needs about %s, and the disk of %s has %s free; make room, or choose another folder."
                            .formatted(Numbers.bytes(total().bytes()), study.path(), Numbers.bytes(freeBytes)));
        }
    }

    private static Cost remaining(Study study, Item item, Cost whole) {
        double share = study.status(item)
                .map(status -> 1 - (double) status.done() / status.total())
                .orElse(1.0);
        return new Cost(share * whole.seconds(), Math.round(share * (double) whole.bytes()));
    }

    private static Cost training(Study study, Item.Trained run) {
        Task task = run.task();
        List<Conditions> cases = study.scheme().quality() == null
                ? Dataset.open(study.dataset(task)).cases()
                : task.caseTable();
        return Cost.of(task, Split.standard(task, cases).train().size(), run.model(), run.settings(study.scheme()));
    }

    private static Cost simulation(Study study, Task task) {
        double effort = switch (Objects.requireNonNull(study.scheme().quality())) {
            case DRAFT -> 0.1;
            case STANDARD -> 1;
            case FINE -> 6;
        };
        long cases = task.caseTable().size();
        return new Cost(
                effort * (double) cases * task.caseSeconds(),
                cases
                        * Float.BYTES
                        * task.grid().cells()
                        * (task.fields().size() + task.extras().size()));
    }
}
