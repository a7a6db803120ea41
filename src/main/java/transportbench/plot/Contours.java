package transportbench.plot;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.field.Field;
import transportbench.field.Quantity;
import transportbench.study.Comparison;

/** One quantity of a comparison, ready to draw: the fields, their errors, and their colour scales. */
public final class Contours {
    final Style style;
    /** The reference's field, then each run's. */
    final List<Field> values;

    final List<Field> errors;
    final ColourScale valueScale;
    /** One for each error. */
    final List<ColourScale> errorScales;

    private final Comparison comparison;
    private final Quantity quantity;
    private final Projection projection;

    private Contours(Comparison comparison, Quantity quantity, Style style) {
        this.comparison = comparison;
        this.quantity = quantity;
        this.style = style;
        projection = Projection.of(comparison.reference().domain(), style.layout());
        values = fields(comparison, quantity);
        errors =
                values.stream().skip(1).map(field -> field.minus(values.get(0))).toList();
        // The reference alone sets the range, so that it holds still while a model learns.
        valueScale = new ColourScale(values.get(0).fluidValues(), style, false);
        errorScales = style.sharedErrors()
                ? Collections.nCopies(
                        errors.size(), errorScale(errors.stream().flatMapToDouble(Field::fluidValues), style.range()))
                : errors.stream()
                        .map(error -> errorScale(error.fluidValues(), style.range()))
                        .toList();
    }

    /** Always linear and centred on zero. */
    ColourScale errorScale(DoubleStream errorValues, Style.Range range) {
        return new ColourScale(
                errorValues, new Style(ColourMap.BLUE_RED, range, false, style.shading(), true, style.layout()), true);
    }

    public static Contours of(Comparison comparison, Quantity quantity, Style style) {
        return new Contours(comparison, quantity, style);
    }

    /** A quantity in the reference, then in each prediction. */
    static List<Field> fields(Comparison comparison, Quantity quantity) {
        if (comparison.task().extras().contains(quantity)
                && !comparison.reference().fields().containsKey(quantity.name())) {
            throw new UserException("Only the solver gives %s, and these cases are predictions; choose another field."
                    .formatted(quantity.name()));
        }
        return Stream.concat(
                        Stream.of(comparison.reference()),
                        comparison.predictionsOf(quantity).stream().map(Comparison.Prediction::flow))
                .map(flow -> comparison.task().field(flow, quantity.name()))
                .toList();
    }

    public Comparison comparison() {
        return comparison;
    }

    public Quantity quantity() {
        return quantity;
    }

    public Projection projection() {
        return projection;
    }
}
