package transportbench.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;

/** The settings that a user gave, as typed. Each is checked as it is read, and the rest take their defaults. */
public record Settings(Map<Setting, String> given) {
    public static final Settings NONE = new Settings(Map.of());

    public Settings with(Setting setting, Object value) {
        Map<Setting, String> more = new HashMap<>(given);
        more.put(setting, value instanceof Enum<?> choice ? Names.of(choice) : value.toString());
        return new Settings(more);
    }

    boolean has(Setting setting) {
        return given.containsKey(setting);
    }

    /** Whether a switch is on. */
    boolean on(Setting setting, boolean otherwise) {
        return text(setting).map(Boolean::parseBoolean).orElse(otherwise);
    }

    <E extends Enum<E>> E choice(Setting setting, E otherwise) {
        List<E> choices = List.of(otherwise.getDeclaringClass().getEnumConstants());
        return text(setting)
                .map(text -> Names.find(setting.key(), text, choices, Names::of))
                .orElse(otherwise);
    }

    double number(Setting setting, double otherwise, double lowest, double highest) {
        double value =
                text(setting).map(text -> Numbers.parse(setting.key(), text)).orElse(otherwise);
        Numbers.requireWithin(setting.key(), value, lowest, highest);
        return value;
    }

    long whole(Setting setting, long otherwise) {
        return text(setting)
                .map(text -> Numbers.parseWhole(setting.key(), text))
                .orElse(otherwise);
    }

    int whole(Setting setting, int otherwise, int lowest, int highest) {
        long value = whole(setting, otherwise);
        Numbers.requireWithin(setting.key(), (double) value, lowest, highest);
        return (int) value;
    }

    /** A count that may end in k or M. */
    long count(Setting setting, long otherwise, long highest) {
        double value = text(setting)
                .map(text -> Numbers.parseCount(setting.key(), text))
                .orElse((double) otherwise);
        if (value < 1 || value > highest) {
            throw new UserException("%s must be between 1 and %s, not %s."
                    .formatted(setting.key(), Numbers.count(highest), given.get(setting)));
        }
        return Math.round(value);
    }

    Optional<String> text(Setting setting) {
        return Optional.ofNullable(given.get(setting));
    }
}
