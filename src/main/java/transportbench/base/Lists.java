package transportbench.base;

import java.util.List;
import java.util.stream.IntStream;

/** What {@link List} lacks. */
public final class Lists {
    private Lists() {}

    /** Consecutive parts of that size; the last may be shorter. */
    public static <T> List<List<T>> parts(List<T> all, int size) {
        return IntStream.iterate(0, start -> start < all.size(), start -> start + size)
                .mapToObj(start -> all.subList(start, Math.min(all.size(), start + size)))
                .toList();
    }
}
