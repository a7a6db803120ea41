package transportbench.study.demo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import transportbench.analysis.ErrorText;
import transportbench.analysis.Metrics;
import transportbench.analysis.Profile;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Measure;
import transportbench.base.Numbers;
import transportbench.field.FlowCase;
import transportbench.field.Forces;
import transportbench.field.Wall;
import transportbench.study.Comparison;

/**
 * A number in a demo's text, written {@code {key}}, {@code {key FIELD}} or {@code {key FIELD: RUN}}. Braces around
 * anything else are plain text.
 *
 * @param field a field's or a parameter's name; may be empty
 * @param run empty for the reference
 */
public record Quote(String key, String field, String run) {
    /** Stands in for a number that the screen does not have. */
    public static final String ABSENT = "…";

    private static final Pattern WRITTEN = Pattern.compile("\\{([a-z_0-9]+)(?: (\\w+))?(?:: ?([^{}]+))?}");
    private static final Map<String, BiFunction<Quote, Screen, Optional<String>>> KEYS = keys();

    /** The text with each quote's value in its place. */
    public static String fill(String text, Optional<Screen> screen) {
        return WRITTEN.matcher(text).replaceAll(found -> {
            Quote quote = new Quote(
                    found.group(1), Objects.toString(found.group(2), ""), Objects.toString(found.group(3), ""));
            return Matcher.quoteReplacement(
                    KEYS.containsKey(quote.key) ? screen.flatMap(quote::value).orElse(ABSENT) : found.group());
        });
    }

    /** Those that have a value now, of the reference or of a run. */
    public static List<Quote> available(Screen screen, String run) {
        return KEYS.keySet().stream()
                .flatMap(key -> key.equals("parameter")
                        ? screen.comparison().task().parameters().stream()
                                .map(parameter -> new Quote(key, parameter.name(), run))
                        : Stream.of(new Quote(
                                key,
                                Set.of("max", "min", "probe", "rise").contains(key)
                                        ? screen.view().field()
                                        : "",
                                run)))
                .filter(quote -> quote.value(screen).isPresent())
                .toList();
    }

    public Optional<String> value(Screen screen) {
        return Objects.requireNonNull(KEYS.get(key)).apply(this, screen);
    }

    @Override
    public String toString() {
        return "{" + key + (field.isEmpty() ? "" : " " + field) + (run.isEmpty() ? "" : ": " + run) + "}";
    }

    private static Map<String, BiFunction<Quote, Screen, Optional<Double>>> numbers() {
        Map<String, BiFunction<Quote, Screen, Optional<Double>>> numbers = new LinkedHashMap<>();
        numbers.put(
                "parameter",
                (quote, screen) -> quote.ofCase(screen)
                        .map(now -> now.subject().conditions().values().get(quote.field)));
        numbers.put(
                "max",
                (quote, screen) -> screen.field(quote.field, quote.run)
                        .map(field -> field.fluidValues().max().orElse(Double.NaN)));
        numbers.put(
                "min",
                (quote, screen) -> screen.field(quote.field, quote.run)
                        .map(field -> field.fluidValues().min().orElse(Double.NaN)));
        numbers.put(
                "probe",
                (quote, screen) -> Optional.ofNullable(screen.view().probe())
                        .flatMap(probe ->
                                screen.field(quote.field, quote.run).map(field -> field.at(probe.x(), probe.y()))));
        numbers.put(
                "rise",
                (quote, screen) -> screen.field(quote.field, quote.run)
                        .map(field -> Profile.along(
                                        screen.view()
                                                .lines()
                                                .cut(screen.comparison().task()),
                                        field)
                                .rise()));
        numbers.put("peak", (quote, screen) -> screen.wall(quote.run).map(wall -> atPeak(wall, wall.values())));
        numbers.put("peak_at", (quote, screen) -> screen.wall(quote.run).map(wall -> atPeak(wall, wall.positions())));
        numbers.put("separation", (quote, screen) -> quote.reversed(screen).map(x -> x[0]));
        numbers.put("reattachment", (quote, screen) -> quote.reversed(screen).map(x -> x[x.length - 1]));
        numbers.put(
                "drag",
                (quote, screen) -> quote.ofCase(screen)
                        .flatMap(any -> screen.reference())
                        .map(FlowCase::forces)
                        .map(Forces::drag));
        numbers.put(
                "noise_floor",
                (quote, screen) -> quote.ofCase(screen)
                        .flatMap(Comparison::floor)
                        .flatMap(quote::part)
                        .map(Metrics::relativeL2));
        numbers.put("relative_l2", (quote, screen) -> quote.metrics(screen).map(Metrics::relativeL2));
        numbers.put("mae", (quote, screen) -> quote.metrics(screen).map(Metrics::mae));
        numbers.put("mse", (quote, screen) -> quote.metrics(screen).map(Metrics::mse));
        return numbers;
    }

    private static Map<String, BiFunction<Quote, Screen, Optional<String>>> keys() {
        Map<String, BiFunction<Quote, Screen, Optional<String>>> keys = new LinkedHashMap<>();
        keys.put(
                "error",
                (quote, screen) -> screen.prediction(quote.run)
                        .flatMap(Comparison.Prediction::scores)
                        .flatMap(quote::physical));
        keys.put(
                "error_floor",
                (quote, screen) ->
                        quote.ofCase(screen).flatMap(Comparison::floor).flatMap(quote::physical));
        numbers()
                .forEach((key, number) -> keys.put(
                        key,
                        number.andThen(value -> value.filter(Double::isFinite).map(Quote::text))));
        keys.put(
                "epoch",
                (quote, screen) -> screen.prediction(quote.run)
                        .map(each -> Integer.toString(each.history().size())));
        keys.put(
                "training_time",
                (quote, screen) -> screen.prediction(quote.run)
                        .filter(each -> each.run().manifest().outside() == null)
                        .map(each -> Numbers.duration(
                                each.history().isEmpty()
                                        ? each.run().manifest().outcome().seconds()
                                        : each.history()
                                                .get(each.history().size() - 1)
                                                .seconds())));
        for (Measure measure : Measure.values()) {
            keys.put(
                    measure.key(),
                    (quote, screen) -> screen.inspection(quote.run)
                            .map(found -> found.figures().get(measure))
                            .map(value -> measure.format(value).replace('-', '−')));
        }
        return keys;
    }

    private static String text(double value) {
        return Numbers.significant(value, 3).replace('-', '−');
    }

    private static double atPeak(Profile wall, double[] series) {
        return wall.peak().stream().mapToDouble(k -> series[k]).findFirst().orElse(Double.NaN);
    }

    /** Nothing if it names a run. */
    private Optional<Comparison> ofCase(Screen screen) {
        return Optional.of(screen.comparison()).filter(any -> run.isEmpty());
    }

    /** Only along a body-fitted wall, whose faces rise in x. */
    private Optional<double[]> reversed(Screen screen) {
        return ofCase(screen)
                .filter(now -> now.dataset().grid().strip() != null)
                .flatMap(any -> screen.reference())
                .map(FlowCase::wall)
                .map(Wall::reversed)
                .filter(x -> x.length > 0);
    }

    private Optional<Metrics> metrics(Screen screen) {
        return screen.prediction(run).flatMap(Comparison.Prediction::scores).flatMap(this::part);
    }

    private Optional<String> physical(Scores scores) {
        return Optional.ofNullable(
                        field.isEmpty()
                                ? Double.valueOf(scores.physical().relativeL2())
                                : scores.physical().fields().get(field))
                .filter(Double::isFinite)
                .map(ErrorText.PERCENT::of);
    }

    private Optional<Metrics> part(Scores scores) {
        return Optional.ofNullable(
                field.isEmpty() ? scores.overall() : scores.fields().get(field));
    }
}
