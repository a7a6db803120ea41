package transportbench.plot;

import java.util.function.IntFunction;
import transportbench.base.Numbers;
import transportbench.field.Field;
import transportbench.study.view.Limits;
import transportbench.study.view.Panels;

/** What the probe says of a cell, with its unit. */
final class Readout {
    private static final int FLOAT_DIGITS = 7;

    private Readout() {}

    /** To three digits, or more in a field that varies by under a tenth of its value, as the cavity's density does. */
    static IntFunction<String> ofValue(Field field, String unit, Limits range) {
        double ratio = Math.max(Math.abs(range.low()), Math.abs(range.high())) / (range.high() - range.low());
        int digits = Math.min(FLOAT_DIGITS, Numbers.DIGITS + (int) Math.log10(Math.max(1, ratio)));
        return cell -> Numbers.withUnit(field.values()[cell], unit, digits);
    }

    /** With its share of the base's value there, unless the base passes through zero. */
    static IntFunction<String> ofError(Field error, Field base, String unit, Panels.Errors kind) {
        boolean relative = kind == Panels.Errors.RELATIVE;
        boolean withShare = !relative && base.fluidValues().allMatch(value -> value > 0);
        return cell -> {
            double value = error.values()[cell];
            String sign = value > 0 && kind != Panels.Errors.ABSOLUTE ? "+" : "";
            String text = sign + Numbers.withUnit(value, relative ? "%" : unit);
            return withShare && Double.isFinite(value)
                    ? "%s (%s%s)".formatted(text, sign, Numbers.percent(value / base.values()[cell], Numbers.DIGITS))
                    : text;
        };
    }
}
