package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import java.util.stream.IntStream;
import transportbench.field.levels.VibrationalLevels;

/** Measures the quantities that the check tables of the state-to-state gas list. */
final class KineticsExperiments {
    private static final double R = 296.803;
    private static final double MOLECULE_MASS = 28.0134e-3 / 6.02214076e23;

    private KineticsExperiments() {}

    /** Returns p τ in atm s, where τ closes all but 1 / e of the gap in energy from 300 K, without dissociation. */
    static double relaxationTime(double temperature, boolean exchange, double atoms) {
        ThermochemistryModel gas = new StateToStateNitrogen(exchange);
        // At so low a density, nothing recombines.
        double density = 1e-12;
        HeatBath bath = new HeatBath(gas, temperature, density);
        Rosenbrock integrator =
                new Rosenbrock(states -> withoutDissociation(bath.sources(states), states), gas.scalars(atoms, 300));
        double start = energy(gas.scalars(atoms, 300));
        double target = start + (1 - 1 / Math.E) * (energy(gas.scalars(atoms, temperature)) - start);
        double atmospheres = density * (1 + atoms) * R * temperature / 101_325;

        double time = 1e-7;
        double before = energy(integrator.advanceTo(time / atmospheres));
        while (true) {
            double after = energy(integrator.advanceTo(1.05 * time / atmospheres));
            if (after > target) {
                return time * (1 + 0.05 * (target - before) / (after - before));
            }
            before = after;
            time *= 1.05;
        }
    }

    /** Returns the dissociation rate coefficient in m³/s of pure N2 with those scalars. */
    static double dissociationRate(double temperature, double[] scalars) {
        double[][] state =
                Arrays.stream(scalars).mapToObj(value -> new double[] {value}).toArray(double[][]::new);
        return new HeatBath(new StateToStateNitrogen(false), temperature, 1)
                        .sources(state)
                        .rates()[0][0]
                * MOLECULE_MASS;
    }

    /** Returns that coefficient once the levels have settled, while the dissociating molecules are replaced. */
    static double quasiSteadyRate(double temperature, boolean exchange) {
        ThermochemistryModel gas = new StateToStateNitrogen(exchange);
        HeatBath bath = new HeatBath(gas, temperature, 1);
        Rosenbrock.Rates replenished = states -> {
            double[][] rates = bath.sources(states).rates();
            for (int j = 0; j < states[0].length; j++) {
                for (int k = 1; k < states.length; k++) {
                    rates[k][j] += rates[0][j] * states[k][j];
                }
                rates[0][j] = 0;
            }
            return rates;
        };
        return dissociationRate(
                temperature,
                new Rosenbrock(replenished, gas.scalars(0, temperature))
                        .advanceTo(1e-3 * Math.pow(4000 / temperature, 5)));
    }

    /** The flow behind a normal shock, which starts with the freestream's vibration and atoms. */
    static final class NormalShock {
        private final ThermochemistryModel gas;
        private final double massFlux;
        private final double momentumFlux;
        private final double totalEnthalpy;
        private final Rosenbrock integrator;

        NormalShock(ThermochemistryModel gas, double mach, double reynolds, double temperature) {
            this.gas = gas;
            double speed = mach * Nitrogen.soundSpeed(temperature);
            double[] initial = gas.scalars(0, temperature);
            massFlux = reynolds * NitrogenTransport.sutherland(temperature);
            momentumFlux = massFlux * (speed + R * temperature / speed);
            totalEnthalpy = 3.5 * R * temperature + speed * speed / 2 + stored(initial);
            integrator = new Rosenbrock(this::ratesPerMetre, initial);
        }

        /** Returns the state at a distance, in m, that is no shorter than the last. */
        GasColumn at(double distance) {
            return state(Arrays.stream(integrator.advanceTo(distance))
                    .mapToObj(value -> new double[] {value})
                    .toArray(double[][]::new));
        }

        private double[][] ratesPerMetre(double[][] scalars) {
            GasColumn state = state(scalars);
            SourceTerms sources = SourceTerms.zeros(scalars.length, state.length);
            gas.kinetics(state.length).evaluate(state, sources);
            for (double[] rate : sources.rates()) {
                Arrays.setAll(rate, j -> rate[j] / state.u[j]);
            }
            return sources.rates();
        }

        /** Solves the conservation of mass, momentum and energy for the subsonic speed. */
        private GasColumn state(double[][] scalars) {
            GasColumn state = new GasColumn(scalars.length, scalars[0].length);
            ColumnMath.copy(scalars, state.scalars);
            for (int j = 0; j < state.length; j++) {
                double cpOverR = Nitrogen.cvOverR(state.atoms[j]) + 1;
                double linear = cpOverR * momentumFlux / massFlux;
                double enthalpy = totalEnthalpy
                        - stored(Arrays.copyOfRange(state.state(j), GasColumn.SCALARS, state.variables.length));
                state.u[j] = (linear - Math.sqrt(linear * linear - (4 * cpOverR - 2) * enthalpy)) / (2 * cpOverR - 1);
                state.density[j] = massFlux / state.u[j];
                state.pressure[j] = momentumFlux - massFlux * state.u[j];
            }
            state.updateDerived();
            return state;
        }

        private double stored(double[] scalars) {
            return IntStream.range(0, scalars.length)
                    .mapToDouble(k -> gas.storedEnergy(k) * scalars[k])
                    .sum();
        }
    }

    private static double[][] withoutDissociation(SourceTerms sources, double[][] states) {
        for (int k = 1; k < states.length; k++) {
            ColumnMath.addProduct(sources.rates()[k], 1, sources.toAtoms()[k], states[k]);
        }
        Arrays.fill(sources.rates()[0], 0);
        return sources.rates();
    }

    private static double energy(double[] scalars) {
        return VibrationalLevels.meanEnergy(StateToStateNitrogen.shares(scalars));
    }
}
