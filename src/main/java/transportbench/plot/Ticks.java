package transportbench.plot;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import transportbench.base.Numbers;

/** Round numbers for an axis. */
final class Ticks {
    private Ticks() {}

    /** The multiples of 1, 2 or 5 times a power of ten that cut the range into at most {@code intervals} steps. */
    static List<Double> linear(double low, double high, double intervals) {
        double least = (high - low) / Math.max(1, intervals);
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> size >= least * (1 - 1e-9))
                .findFirst()
                .orElse(least);
        return LongStream.rangeClosed((long) Math.ceil(low / step - 1e-9), (long) Math.floor(high / step + 1e-9))
                .mapToObj(k -> k * step)
                .toList();
    }

    /** Powers of ten, or linear ticks if the range holds fewer than two. */
    static List<Double> logarithmic(double low, double high, double intervals) {
        List<Double> powers = linear(Math.log10(low), Math.log10(high), intervals).stream()
                .filter(exponent -> Math.abs(exponent - Math.rint(exponent)) < 1e-9)
                .map(exponent -> Math.pow(10, Math.rint(exponent)))
                .toList();
        return powers.size() < 2 ? linear(low, high, intervals) : powers;
    }

    static String label(double tick) {
        return Numbers.significant(tick, 7).replace('-', '−');
    }
}
