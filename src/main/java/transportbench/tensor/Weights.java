package transportbench.tensor;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The arrays that a program reads: the parameters that training changes, and constants that it does not. */
public record Weights(List<Array> parameters, List<Array> constants) {
    static final String PARAMETER = "p";
    static final String CONSTANT = "c";

    public static Weights from(Map<String, Array> named) {
        return new Weights(group(named, PARAMETER), group(named, CONSTANT));
    }

    /** Named as the program names them: {@code p[3]} is {@code p.3}. */
    public Map<String, Array> named() {
        Map<String, Array> named = named(PARAMETER, parameters);
        named.putAll(named(CONSTANT, constants));
        return named;
    }

    /** {@code prefix.0}, {@code prefix.1} and so on. */
    public static Map<String, Array> named(String prefix, List<Array> arrays) {
        Map<String, Array> named = new LinkedHashMap<>();
        arrays.forEach(array -> named.put(prefix + "." + named.size(), array));
        return named;
    }

    /** The reverse of {@link #named(String, List)}. */
    public static List<Array> group(Map<String, Array> named, String prefix) {
        return IntStream.iterate(0, k -> k + 1)
                .mapToObj(k -> named.get(prefix + "." + k))
                .takeWhile(Objects::nonNull)
                .toList();
    }
}
