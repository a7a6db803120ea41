package transportbench.plot.field;

import java.util.function.IntFunction;
import transportbench.base.Numbers;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.PanelOptions;
import transportbench.field.Field;

/** Formats the value of the cell under the probe, with its unit. */
final class ProbeReadout {
    private static final int FLOAT_DIGITS = 7;

    private ProbeReadout() {}

    /**
     * Formats values to three digits, or to more in a field that varies by under a tenth of its value, such as the
     * cavity's density.
     */
    static IntFunction<String> ofValue(Field field, String unit, ColourRange range) {
        double ratio = Math.max(Math.abs(range.low()), Math.abs(range.high())) / (range.high() - range.low());
        int digits = Math.min(FLOAT_DIGITS, Numbers.DIGITS + (int) Math.log10(Math.max(1, ratio)));
        return cell -> Numbers.withUnit(field.values()[cell], unit, digits);
    }

    /**
     * Formats errors. An error in physical units also gets its percentage of the base value, if the base field is
     * positive everywhere.
     */
    static IntFunction<String> ofError(Field error, Field base, String unit, PanelOptions.Errors kind) {
        boolean relative = kind == PanelOptions.Errors.RELATIVE;
        boolean withPercentage = !relative && base.fluidValues().allMatch(value -> value > 0);
        return cell -> {
            double value = error.values()[cell];
            String sign = value > 0 && !kind.isAbsolute() ? "+" : "";
            String text = sign + Numbers.withUnit(value, relative ? "%" : unit);
            return withPercentage && Double.isFinite(value)
                    ? "%s (%s%s)".formatted(text, sign, Numbers.percent(value / base.values()[cell], Numbers.DIGITS))
                    : text;
        };
    }
}
