package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** A uniform gas that is held at one temperature and density, while its scalars relax by the flow's own kinetics. */
public final class HeatBath {
    private record Cells(GasColumn gas, ThermochemistryModel.Kinetics kinetics, SourceTerms sources) {}

    private final ThermochemistryModel model;
    private final double temperature;
    private final double density;

    /** The working arrays, by the number of states that they hold. */
    private final Map<Integer, Cells> cells = new HashMap<>();

    /** The temperature is in K, and the density in kg/m³. */
    public HeatBath(ThermochemistryModel model, double temperature, double density) {
        this.model = model;
        this.temperature = temperature;
        this.density = density;
    }

    /** Returns the scalars at each of those times, in s, given in any order. */
    public SortedMap<Double, double[]> relax(double[] initial, List<Double> times) {
        Rosenbrock integrator = new Rosenbrock(states -> sources(states).rates(), initial);
        SortedMap<Double, double[]> states = new TreeMap<>();
        new TreeSet<>(times).forEach(time -> states.put(time, integrator.advanceTo(time)));
        return states;
    }

    /** Returns the sources of several states, which are indexed by scalar and then by state. */
    SourceTerms sources(double[][] states) {
        Cells chosen = cells.computeIfAbsent(states[0].length, this::cells);
        ColumnMath.copy(states, chosen.gas().scalars);
        chosen.kinetics().evaluate(chosen.gas(), chosen.sources());
        return chosen.sources();
    }

    private Cells cells(int length) {
        GasColumn gas = new GasColumn(model.scalarCount(), length);
        Arrays.fill(gas.density, density);
        Arrays.fill(gas.temperature, temperature);
        Arrays.fill(gas.cvOverR, Nitrogen.cvOverR(0));
        return new Cells(gas, model.kinetics(length), SourceTerms.zeros(model.scalarCount(), length));
    }
}
