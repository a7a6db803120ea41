package transportbench.task.builtin;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Parameter;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.NitrogenTransport;
import transportbench.task.CaseOption;
import transportbench.task.CaseTables;
import transportbench.task.FreestreamLaw;

/**
 * The double cone's freestream conditions: the table of cases and the limits of the gas model. A user gives either the
 * Mach and Reynolds numbers, or the density and the speed.
 */
final class ConeConditions {
    static final Parameter MACH = new Parameter("ma", "Ma", 5, 20, false);
    /** The unit Reynolds number, in 1/m. */
    static final Parameter REYNOLDS = new Parameter("re", "Re", 1e5, 2.5e6, true);

    static final Parameter TEMPERATURE = new Parameter("t_inf", "T", 25, 1500, true);
    /**
     * The vibrational temperature over the translational one. This ratio is 1 in the whole table, so models ignore it.
     */
    static final Parameter VIBRATIONAL_RATIO = new Parameter("t_vib_ratio", "Tv/T", 0.01, 250, false);

    /** The power laws of {@link #speed} and {@link #density}, without their constant factors. */
    static final FreestreamLaw SPEED_LAW =
            FreestreamLaw.power(MACH.name(), 1).times(FreestreamLaw.power(TEMPERATURE.name(), 0.5));

    static final FreestreamLaw DENSITY_LAW = new FreestreamLaw(List.of(
            new FreestreamLaw.Factor(REYNOLDS.name(), 0, 1),
            new FreestreamLaw.Factor(MACH.name(), 0, -1),
            new FreestreamLaw.Factor(TEMPERATURE.name(), 0, 1),
            new FreestreamLaw.Factor(TEMPERATURE.name(), NitrogenTransport.SUTHERLAND_TEMPERATURE, -1)));

    private static final Parameter DENSITY = new Parameter("rho", "Density", 1e-5, 0.1, true);
    private static final Parameter SPEED = new Parameter("u", "Speed", 500, 6000, false);
    private static final Parameter VIBRATIONAL_TEMPERATURE = new Parameter("t_vib", "Tv", 25, 5000, false);
    /** The highest total enthalpy, in J/kg. A hotter gas would ionise, which the gas model does not cover. */
    private static final double MAX_ENTHALPY = 15e6;

    private static final String USAGE_HINT = "give ma, re and t_inf, or else rho, u and t_inf";

    static final List<CaseOption> OPTIONS = List.of(
            option(MACH, "Mach number", "All empty: the 51 cases"),
            option(REYNOLDS, "Reynolds number, 1/m", ""),
            option(DENSITY, "Or density, kg/m³", "With a speed, in place of Ma and Re"),
            option(SPEED, "And speed, m/s", ""),
            option(TEMPERATURE, "Temperature, K", "Each takes a comma-separated list"),
            option(VIBRATIONAL_TEMPERATURE, "Vibrational, K", "The same as the temperature"));

    static final List<Conditions> TABLE = table();

    private ConeConditions() {}

    /**
     * Builds the table from the one case whose conditions are known from the paper, and 50 more on a lattice. The
     * lattice fills the paper's ranges of the Mach number, the logarithm of the Reynolds number, and the total enthalpy
     * from 2 to 10 MJ/kg.
     */
    private static List<Conditions> table() {
        Stream<Conditions> lattice = IntStream.range(0, 50).mapToObj(k -> {
            double mach = Numbers.rounded(6 + 11.6 * k / 49, 3);
            double reynolds = 1.4e5 * Math.pow(2.3e6 / 1.4e5, (k * 43 + 20) % 50 / 49.0);
            double enthalpy = 2e6 + 8e6 * ((k * 39 + 25) % 50) / 49;
            double temperature = 0;
            for (int pass = 0; pass < 20; pass++) {
                temperature += (enthalpy - totalEnthalpy(mach, temperature, temperature))
                        / (Nitrogen.GAS_CONSTANT * (3.5 + 0.7 * mach * mach));
            }
            return conditions(mach, Numbers.rounded(reynolds, 3), Numbers.rounded(temperature, 3), 1);
        });
        return Stream.concat(lattice, Stream.of(conditions(11.628, 341_500, 268.7, 1)))
                .sorted(Conditions.ASCENDING)
                .toList();
    }

    /** Returns the Cartesian product of the lists that a user typed. */
    static List<Conditions> parse(Map<String, String> answers) {
        boolean dimensional = answers.containsKey(DENSITY.name()) || answers.containsKey(SPEED.name());
        if (dimensional && (answers.containsKey(MACH.name()) || answers.containsKey(REYNOLDS.name()))) {
            throw new UserException("ma and re would contradict rho and u; " + USAGE_HINT + ".");
        }
        List<Parameter> given = new ArrayList<>(
                dimensional ? List.of(DENSITY, SPEED, TEMPERATURE) : List.of(MACH, REYNOLDS, TEMPERATURE));
        if (answers.containsKey(VIBRATIONAL_TEMPERATURE.name())) {
            given.add(VIBRATIONAL_TEMPERATURE);
        }
        // An out-of-range value is reported before a missing one.
        given.stream()
                .filter(parameter -> answers.containsKey(parameter.name()))
                .forEach(parameter -> CaseTables.parseValues(parameter, answers));
        for (Parameter parameter : given) {
            if (!answers.containsKey(parameter.name())) {
                throw new UserException(parameter.name() + " is missing; " + USAGE_HINT + ".");
            }
        }
        return CaseTables.product(given, parameter -> CaseTables.parseValues(parameter, answers)).stream()
                .map(ConeConditions::toConditions)
                .toList();
    }

    static double speed(Conditions conditions) {
        return conditions.get(MACH.name()) * Nitrogen.soundSpeed(conditions.get(TEMPERATURE.name()));
    }

    static double density(Conditions conditions) {
        return conditions.get(REYNOLDS.name())
                * NitrogenTransport.sutherland(conditions.get(TEMPERATURE.name()))
                / speed(conditions);
    }

    static double vibrationalTemperature(Conditions conditions) {
        return conditions.get(VIBRATIONAL_RATIO.name()) * conditions.get(TEMPERATURE.name());
    }

    private static Conditions toConditions(Conditions typed) {
        Map<String, Double> values = typed.values();
        double temperature = typed.get(TEMPERATURE.name());
        double vibrational = values.getOrDefault(VIBRATIONAL_TEMPERATURE.name(), temperature);
        boolean dimensional = values.containsKey(SPEED.name());
        double mach = dimensional
                ? Numbers.rounded(typed.get(SPEED.name()) / Nitrogen.soundSpeed(temperature), 7)
                : typed.get(MACH.name());
        double reynolds = dimensional
                ? Numbers.rounded(
                        typed.get(DENSITY.name()) * typed.get(SPEED.name()) / NitrogenTransport.sutherland(temperature),
                        7)
                : typed.get(REYNOLDS.name());
        Numbers.requireWithin("The Mach number of " + typed, mach, MACH.lowest(), MACH.highest());
        Numbers.requireWithin("The Reynolds number of " + typed, reynolds, REYNOLDS.lowest(), REYNOLDS.highest());
        Conditions conditions = conditions(mach, reynolds, temperature, Numbers.rounded(vibrational / temperature, 7));
        requireBelowIonisation(typed.toString(), conditions);
        return conditions;
    }

    static void requireBelowIonisation(String name, Conditions conditions) {
        double enthalpy = totalEnthalpy(
                conditions.get(MACH.name()), conditions.get(TEMPERATURE.name()), vibrationalTemperature(conditions));
        if (enthalpy > MAX_ENTHALPY) {
            throw new UserException(
                    "%s has a total enthalpy of %s MJ/kg, and the gas model, which has no ions, holds up to %s; take a slower or colder stream."
                            .formatted(
                                    name, Numbers.significant(enthalpy / 1e6, 3), Numbers.plain(MAX_ENTHALPY / 1e6)));
        }
    }

    private static double totalEnthalpy(double mach, double temperature, double vibrational) {
        return Nitrogen.GAS_CONSTANT * temperature * (3.5 + 0.7 * mach * mach)
                + Nitrogen.vibrationalEnergy(vibrational);
    }

    private static Conditions conditions(double mach, double reynolds, double temperature, double ratio) {
        Map<String, Double> values = new LinkedHashMap<>();
        values.put(MACH.name(), mach);
        values.put(REYNOLDS.name(), reynolds);
        values.put(TEMPERATURE.name(), temperature);
        values.put(VIBRATIONAL_RATIO.name(), ratio);
        return new Conditions(values);
    }

    private static CaseOption option(Parameter parameter, String label, String hint) {
        return new CaseOption(
                parameter.name(), label, hint, CaseOption.of(parameter).help());
    }
}
