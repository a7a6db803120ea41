package transportbench.base;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Enum constants as users and files spell them: {@code ONE_CYCLE} is {@code one-cycle}. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String text) {
        String kind = type.getSimpleName().toLowerCase(Locale.ROOT);
        return find(kind, text, List.of(type.getEnumConstants()), Names::of);
    }

    /** The choice with that name, in any letter case, or an error that lists the names. */
    public static <T> T find(String kind, String text, List<T> choices, Function<T, String> name) {
        return choices.stream()
                .filter(choice -> name.apply(choice).equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> UserException.unknown(
                        kind, text, choices.stream().map(name).toList()));
    }
}
