package transportbench.task;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;

/**
 * A task's fields, and how the learned ones are scaled.
 *
 * @param learned the fields that are stored and that models predict, in channel order
 * @param extras the fields that are stored and not predicted, which include any inputs
 * @param derived the fields that are computed from the stored ones
 * @param residuals the residuals of the conservation laws, which are computed in the same way
 * @param logarithmic the names of the fields that span decades. They are shown on a log scale, and the paper's metrics
 *     take their logarithm.
 * @param freestreamLaws gives how a learned field's freestream value depends on the parameters, or nothing if that must
 *     be found from the data
 * @param paperScaling the normalisation in which the paper's metrics are computed
 */
public record FieldSet(
        List<Quantity> learned,
        List<Quantity> extras,
        List<DerivedField> derived,
        List<DerivedField> residuals,
        List<String> logarithmic,
        Function<Quantity, Optional<FreestreamLaw>> freestreamLaws,
        ScalingMethod paperScaling) {
    public boolean isLogarithmic(Quantity field) {
        return logarithmic.contains(field.name());
    }

    public Optional<FreestreamLaw> freestreamLaw(Quantity field) {
        return freestreamLaws.apply(field);
    }

    /** Returns every field that can be viewed: the stored ones, the derived ones and the residuals. */
    public List<Quantity> all() {
        return Stream.of(learned.stream(), extras.stream(), computed().map(DerivedField::quantity))
                .flatMap(Function.identity())
                .toList();
    }

    /** Returns whether only the reference has a field, since no model predicts it or what it is derived from. */
    public boolean isReferenceOnly(Quantity field) {
        return extras.contains(field) || LevelDeparture.level(field).isPresent();
    }

    /** Returns whether the flows hold the populations of the vibrational levels. */
    public boolean hasLevels() {
        return derived.stream()
                .anyMatch(field -> LevelDeparture.level(field.quantity()).isPresent());
    }

    /** Returns whether there are fields of all those names. */
    public boolean has(String... names) {
        return all().stream().map(Quantity::name).toList().containsAll(List.of(names));
    }

    /** Returns the field of that name. The match is exact, since some names differ only in letter case. */
    public Quantity named(String name) {
        return all().stream()
                .filter(quantity -> quantity.name().equals(name))
                .findFirst()
                .orElseThrow(() -> UserException.unknown(
                        "field", name, all().stream().map(Quantity::name).toList()));
    }

    /** Returns the values of a stored or computed field in a flow. */
    public Field valuesIn(FlowCase flow, String name) {
        return computed()
                .filter(field -> field.quantity().name().equals(name))
                .findFirst()
                .map(field -> Field.of(flow.domain(), field.formula().apply(flow)))
                .orElseGet(() -> flow.field(name));
    }

    private Stream<DerivedField> computed() {
        return Stream.concat(derived.stream(), residuals.stream());
    }
}
