package transportbench.tensor.graph;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Checks that a stored program is one that {@link ProgramBuilder} could have written. TorchScript can write files and
 * call other code, so a run's stored source is compiled only if it passes this check.
 */
final class StoredProgramValidator {
    private static final int MAX_LINE_LENGTH = 10_000;

    /** The operations that a program of this or an earlier release may use. None of them has side effects. */
    private static final String OPERATIONS = String.join(
            "|",
            "abs|add|amin|avg_pool2d|cat|chunk|clamp|constant_pad_nd|contiguous|conv2d|conv_transpose2d|div|exp|expand",
            "flip|gelu|grid_sampler|group_norm|index_select|layer_norm|log10|matmul|mse_loss|mul|narrow|new_full|permute|pow",
            "reshape|scatter|sub|sum|tanh|to|type_as|upsample_nearest2d");

    private static final String TENSOR = "(?:t\\d++(?:\\[\\d++])?|[pc]\\[\\d++]|conditions|geometry|coordinates)";
    private static final String NUMBER = "-?\\d++(?:\\.\\d++)?(?:e-?\\d++)?";
    private static final String ELEMENT = "(?:%s|%s|torch\\.size\\(%s, 0\\))".formatted(TENSOR, NUMBER, TENSOR);
    private static final String ARGUMENT =
            "(?:%s|\\[%s]|None|True|False|memory_format=2|float\\(\"-inf\"\\))".formatted(ELEMENT, listOf(ELEMENT));

    private static final Pattern HEADER = Pattern.compile(
            "def forward\\(self: __torch__\\.M, conditions: Tensor, geometry: Tensor, coordinates: Tensor(, [pc]: List\\[Tensor]){0,2}\\) -> Tensor:");
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "  t\\d++ = (?:torch\\.(?:%s)|self\\.(?:dense|attend))\\(%s\\)".formatted(OPERATIONS, listOf(ARGUMENT)));
    private static final Pattern RETURN = Pattern.compile("  return " + TENSOR);

    /** The SHA-256 of every version of the {@link LayerKernels} that a run may hold. Add a digest when one changes. */
    private static final Set<String> KERNEL_DIGESTS = Set.of(
            "cb8f5d88d5c7d6472afc605190c4b97a37eaa8fbd7ff1100122120d17df6639d",
            "7e7d61507dc9bf16437edcf103e96bfeb154821bc4e61660504d6d66003e9cd2",
            "f9c8454f74515881d0f7488a38df8b9de8c36798582b0380ded7f76bc95d37a4",
            "45dd67f1dec7ebcff99eda0ba9242d405762be651d4c2323295290ab2584bf08",
            "d2869e2be9c66e13acb6ed44e3ebb6d9a8c90b7eb98037345d890013283013c6",
            "ce7a4313fe90b924afcb383020a73762343ce03e3c50395158a4b0576332bdc4",
            "6e1f294a66678eae154eda6bcd40eb4b07bf8c026bebf9176a5287887d3de864");

    private StoredProgramValidator() {}

    private static String listOf(String element) {
        return "(?:%s(?:, %s)*+)?".formatted(element, element);
    }

    /**
     * Returns the source with normalised line endings.
     *
     * @throws IllegalArgumentException naming the first line that is not allowed
     */
    static String check(String source) {
        List<String> lines = source.stripTrailing().lines().toList();
        int start = endOfMethod(lines, 0);
        for (int k = 0; k < Math.max(2, start); k++) {
            Pattern expected = k == 0 ? HEADER : k == start - 1 ? RETURN : ASSIGNMENT;
            if (k >= start
                    || lines.get(k).length() > MAX_LINE_LENGTH
                    || !expected.matcher(lines.get(k)).matches()) {
                throw new IllegalArgumentException("line " + (k + 1) + " is not one that TransportBench writes");
            }
        }
        while (start < lines.size()) {
            int end = endOfMethod(lines, start);
            if (!KERNEL_DIGESTS.contains(DigestUtils.sha256Hex(joinLines(lines.subList(start, end))))) {
                throw new IllegalArgumentException(
                        "the method at line " + (start + 1) + " is not one that TransportBench writes");
            }
            start = end;
        }
        return joinLines(lines);
    }

    private static int endOfMethod(List<String> lines, int start) {
        return IntStream.range(start + 1, lines.size())
                .filter(k -> lines.get(k).startsWith("def "))
                .findFirst()
                .orElse(lines.size());
    }

    private static String joinLines(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
