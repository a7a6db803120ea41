package transportbench.model;

import java.util.List;
import java.util.Optional;
import transportbench.field.Distribution;
import transportbench.field.Distributions;
import transportbench.field.FlowCase;
import transportbench.field.GasState;

/**
 * A flow's distribution in the form of a {@link Basis}. A cell's is put together when it is asked for.
 *
 * @param coefficients a plane of cells for each mode
 */
record Expansion(Basis basis, FlowCase moments, float[] coefficients) implements Distributions {
    @Override
    public Optional<Distribution> at(int cell) {
        List<Distribution> modes = basis.balanced();
        int cells = moments.domain().grid().cells();
        GasState state = basis.kinetics().state(moments, cell);
        Distribution grad = state.grad(modes.get(0).velocities());
        float[] sum = new float[grad.values().length];
        for (int k = 0; k < modes.size(); k++) {
            add(sum, coefficients[k * cells + cell], modes.get(k).values());
        }
        // The large part comes last, so that it is rounded only once.
        add(sum, 1, grad.values());
        return Optional.of(new Distribution(grad.velocities(), sum).nonNegative(state));
    }

    private static void add(float[] sum, float factor, float[] term) {
        for (int node = 0; node < sum.length; node++) {
            sum[node] += factor * term[node];
        }
    }
}
