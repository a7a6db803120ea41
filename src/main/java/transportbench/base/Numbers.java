package transportbench.base;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Formats, parses and converts numbers, independently of the locale. */
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

    /** The default number of significant digits for display. */
    public static final int DIGITS = 3;

    private Numbers() {}

    public static double[] toDoubles(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(k -> values[k]).toArray();
    }

    /** Formats a value as a person would type it: {@code 0.075}, {@code 1}, {@code 1e-9}. */
    public static String plain(double value) {
        return significant(value, 12);
    }

    /** Formats to at most that many significant digits, with an exponent only for very small or large values. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return String.valueOf(value);
        }
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -3 && exponent < 7
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** Rounds to that many significant digits. */
    public static double rounded(double value, int digits) {
        return Double.parseDouble(significant(value, digits));
    }

    /** Removes the spurious digits of a value that was widened from a float: 0.10000000149 becomes 0.1. */
    public static double withFloatDigits(double value) {
        return (float) value == value ? Double.parseDouble(Float.toString((float) value)) : value;
    }

    /** Formats with three digits and an exponent, so that a column of errors lines up: {@code 1.20e-03}. */
    public static String scientific(double value) {
        return String.format(Locale.ROOT, "%.2e", value);
    }

    /** Abbreviates a count: {@code 950}, {@code 151k}, {@code 1.02M}. */
    public static String abbreviatedCount(long value) {
        if (value < 1000) {
            return Long.toString(value);
        }
        return value < 999_500 ? significant(value / 1e3, 3) + "k" : significant(value / 1e6, 3) + "M";
    }

    /** Formats for display, with a true minus sign, and with k or M for magnitudes from 10,000 up to 1e9. */
    public static String readable(double value, int digits) {
        double magnitude = Math.abs(value);
        String text = magnitude < 1e4 || magnitude >= 1e9
                ? significant(value, digits)
                : magnitude < 1e6 ? significant(value / 1e3, digits) + "k" : significant(value / 1e6, digits) + "M";
        return text.replace('-', '−');
    }

    /** Formats a fraction as a percentage with two digits: {@code 31%}, {@code 0.42%}. */
    public static String percent(double fraction) {
        return significant(100 * fraction, 2) + "%";
    }

    /** Formats a fraction as a percentage with that many digits and a true minus sign: {@code −31.4%}. */
    public static String percent(double fraction, int digits) {
        return withUnit(100 * fraction, "%", digits);
    }

    /**
     * Formats with three digits, a true minus sign and a unit: {@code 15300 Pa}, {@code −1.2e−5 kg/m³}, {@code 4.5°}.
     */
    public static String withUnit(double value, String unit) {
        return withUnit(value, unit, DIGITS);
    }

    /** Formats with that many digits, a true minus sign and a unit, which may be empty. */
    public static String withUnit(double value, String unit, int digits) {
        String number = significant(value, digits).replace('-', '−');
        if (!Double.isFinite(value)) {
            return number;
        }
        return number + (unit.isEmpty() || unit.equals("%") || unit.equals("°") ? "" : " ") + unit;
    }

    /** Returns the quotient, rounded up. */
    public static int ceilDiv(int dividend, int divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }

    /** Formats a count with its noun: {@code 1 case} or {@code 2 cases}. */
    public static String countWithNoun(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Formats a duration: {@code 42 s}, {@code 3 min 05 s} or {@code 2 h 10 min}. */
    public static String duration(double seconds) {
        long wholeSeconds = Math.round(seconds);
        if (wholeSeconds < 60) {
            return wholeSeconds + " s";
        }
        return wholeSeconds < 3600
                ? String.format(Locale.ROOT, "%d min %02d s", wholeSeconds / 60, wholeSeconds % 60)
                : String.format(Locale.ROOT, "%d h %02d min", wholeSeconds / 3600, wholeSeconds % 3600 / 60);
    }

    /** Parses a finite decimal number. An error message refers to the value by {@code name}. */
    public static double parse(String name, String text) {
        String number = text.strip();
        if (!DECIMAL.matcher(number).matches() || Double.isInfinite(Double.parseDouble(number))) {
            throw new UserException("%s must be a finite number such as 0.1, not '%s'.".formatted(name, number));
        }
        return Double.parseDouble(number);
    }

    public static long parseLong(String name, String text) {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            throw new UserException("%s must be a whole number, not '%s'.".formatted(name, text.strip()), e);
        }
    }

    /** Parses a number that may end in k or M, as {@link #abbreviatedCount} writes it. */
    public static double parseCount(String name, String text) {
        String count = text.strip().replaceFirst("[kK]$", "e3").replaceFirst("[mM]$", "e6");
        if (!DECIMAL.matcher(count).matches()) {
            throw new UserException("%s must be a count such as 150k or 33M, not '%s'.".formatted(name, text.strip()));
        }
        return Double.parseDouble(count);
    }

    /** Parses a comma-separated list of numbers. */
    public static List<Double> parseList(String name, String text) {
        return Arrays.stream(text.split(",", -1)).map(item -> parse(name, item)).toList();
    }

    /** Throws a {@link UserException} if the value is NaN or outside {@code [lowest, highest]}. */
    public static void requireWithin(String name, double value, double lowest, double highest) {
        if (!(value >= lowest && value <= highest)) {
            throw new UserException("%s must be between %s and %s, not %s."
                    .formatted(name, plain(lowest), plain(highest), plain(value)));
        }
    }

    /** Formats a size in decimal units: {@code 0.4 MB} or {@code 3.61 GB}. */
    public static String bytes(long count) {
        return count < 1e9 ? significant(count / 1e6, 3) + " MB" : significant(count / 1e9, 3) + " GB";
    }
}
