package transportbench.solver.hypersonic;

import static transportbench.solver.hypersonic.Flow.AXIAL;
import static transportbench.solver.hypersonic.Flow.CARRIED;
import static transportbench.solver.hypersonic.Flow.DENSITY;
import static transportbench.solver.hypersonic.Flow.FREEDOM;
import static transportbench.solver.hypersonic.Flow.PRESSURE;
import static transportbench.solver.hypersonic.Flow.RADIAL;
import static transportbench.solver.hypersonic.Flow.TEMPERATURE;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import transportbench.base.Numbers;

/**
 * Implicit steps by line relaxation. The carried values go first, each alone, and the bulk then gives up the energy
 * that they took. So the cost grows only in proportion to their number.
 */
final class Relaxation {
    /** No cell's density or pressure changes by more than this factor in a step. */
    private static final double MOST_CHANGE = 2;

    private static final int MOST_HALVINGS = 60;
    private static final int SWEEPS = 2;
    /** How fast a cell's daring comes back. */
    private static final double RECOVERY = 1.2;

    final Flow flow;
    final Equations equations;
    /** The share of its time step that each cell dares to take. It falls where a change had to be cut. */
    final double[] daring;

    private final Mesh mesh;
    private final Balance balance;
    private final double[] rates;
    private final double[] stiffness;
    /** By cell, then carried value: the stored energy that reactions give up for each unit that the value rises. */
    private final double[] feedback;

    private boolean lurched;

    Relaxation(Flow flow) {
        this.flow = flow;
        mesh = flow.mesh;
        equations = new Equations(flow);
        balance = equations.balance;
        rates = new double[flow.gas.carried()];
        stiffness = new double[rates.length];
        feedback = new double[mesh.cells * rates.length];
        daring = new double[mesh.cells];
        Arrays.fill(daring, 1);
    }

    /**
     * Takes one step.
     *
     * @param timeStep of each cell
     * @param share of the computed change that is made
     * @return whether subsonic gas lurched, which says that the step was too long. A passing shock does not count.
     */
    boolean step(IntToDoubleFunction timeStep, double share) {
        equations.evaluate();
        mesh.forEachCell(cell -> prepare(cell, mesh.volume[cell] / (daring[cell] * timeStep.applyAsDouble(cell))));
        Arrays.stream(balance.carried).forEach(ScalarLines::solve);
        mesh.forEachCell(cell -> {
            for (int k = 0; k < rates.length; k++) {
                balance.bulk.inflow[cell * Balance.BULK + Balance.ENERGY] +=
                        feedback[cell * rates.length + k] * balance.carried[k].change[cell];
            }
        });
        balance.bulk.solve(SWEEPS);

        lurched = false;
        mesh.forEachCell(cell -> update(cell, share));
        return lurched;
    }

    /** The mass that the cells gained or lost at the last step's start, over the mass that flows in. */
    double residual() {
        DoubleSummaryStatistics gains = new DoubleSummaryStatistics();
        mesh.forEachCell(cell -> gains.accept(Math.abs(balance.bulk.inflow[cell * Balance.BULK])));
        double radius = mesh.r[mesh.cell(mesh.columns - 1, mesh.rows)];
        return gains.getSum() / (flow.scene.density() * flow.scene.speed() * radius * radius / 2);
    }

    /** Adds a cell's inertia and its reactions to the equations. */
    private void prepare(int cell, double inertia) {
        int at = cell * flow.width;
        double density = flow.values[at + DENSITY];
        double mass = density * mesh.volume[cell];
        double[] inflow = balance.bulk.inflow;
        flow.gas.react(density, flow.values[at + TEMPERATURE], flow.values, at + CARRIED, rates, stiffness);
        for (int k = 0; k < rates.length; k++) {
            ScalarLines lines = balance.carried[k];
            lines.inflow[cell] += mass * rates[k] - flow.values[at + CARRIED + k] * inflow[cell * Balance.BULK];
            lines.diagonal[cell] += density * inertia + mass * stiffness[k];
            inflow[cell * Balance.BULK + Balance.ENERGY] -= flow.gas.storedEnergy(k) * mass * rates[k];
            feedback[cell * rates.length + k] = flow.gas.storedEnergy(k) * mass * stiffness[k];
        }
        for (int k = 0; k < Balance.BULK; k++) {
            balance.bulk.diagonal[cell * BlockLines.BLOCK + k * (Balance.BULK + 1)] += inertia;
        }
    }

    /** Makes as much of the change as keeps the cell's density and pressure near what they were. */
    private void update(int cell, double wanted) {
        double[] gas = flow.values;
        double[] change = balance.bulk.change;
        int at = cell * flow.width;
        int from = cell * Balance.BULK;
        double density = gas[at + DENSITY];
        double u = gas[at + AXIAL];
        double v = gas[at + RADIAL];
        double heat = gas[at + PRESSURE] * gas[at + FREEDOM];
        double energy = heat + density * (u * u + v * v) / 2;
        double share = wanted;
        for (int halvings = 0; halvings < MOST_HALVINGS; halvings++, share /= 2) {
            double newDensity = density + share * change[from];
            double newU = (density * u + share * change[from + 1]) / newDensity;
            double newV = (density * v + share * change[from + 2]) / newDensity;
            double newHeat = energy + share * change[from + 3] - newDensity * (newU * newU + newV * newV) / 2;
            if (near(newDensity, density) && near(newHeat, heat)) {

                lurched |= halvings > 0 && density * (u * u + v * v) < gas[at + PRESSURE];
                daring[cell] = halvings == 0
                        ? Math.min(1, daring[cell] * RECOVERY)
                        : Math.max(1e-6, daring[cell] * share / wanted);
                for (int k = 0; k < rates.length; k++) {
                    gas[at + CARRIED + k] += share * balance.carried[k].change[cell] * density / newDensity;
                }
                flow.gas.bound(gas, at + CARRIED);
                gas[at + DENSITY] = newDensity;
                gas[at + AXIAL] = newU;
                gas[at + RADIAL] = newV;
                gas[at + PRESSURE] =
                        newHeat * flow.gas.gasConstant(gas, at + CARRIED) / flow.gas.heatCapacity(gas, at + CARRIED);
                flow.complete(gas, at);
                return;
            }
        }
        throw new ArithmeticException("no step keeps the density and pressure positive at x = "
                + Numbers.significant(mesh.x[cell], 3) + " m, r = " + Numbers.significant(mesh.r[cell], 3) + " m");
    }

    private static boolean near(double next, double last) {
        return next < last * MOST_CHANGE && next * MOST_CHANGE > last;
    }
}
