package transportbench.model;

import transportbench.base.Numbers;
import transportbench.tensor.Graph;
import transportbench.tensor.Tensor;

/**
 * What every model is given, all of order one.
 *
 * @param conditions each case's parameters: (batch, parameters)
 * @param geometry what differs between cases' domains, starting with the mask: (batch, planes, rows, columns)
 * @param coordinates x, y and any Fourier features of them, the same for all cases: (1, planes, rows, columns)
 */
public record Inputs(Signature signature, Tensor conditions, Tensor geometry, Tensor coordinates) {
    /** A description sees a shape through at most this many sensors each way. */
    private static final int SENSORS = 16;

    /** All of it as one image, with each parameter as a constant plane. */
    Tensor image() {
        int count = signature.conditions();
        Tensor where = coordinates.repeatFor(geometry);
        if (count == 0) {
            return Tensor.concat(1, geometry, where);
        }
        Tensor planes = conditions
                .reshape(Graph.BATCH, count, 1, 1)
                .expand(Graph.BATCH, count, signature.rows(), signature.columns());
        return Tensor.concat(1, planes, geometry, where);
    }

    /** All of it as features of each cell: (batch, rows, columns, channels). */
    Tensor cells() {
        return image().permute(0, 2, 3, 1);
    }

    /** Each case as a vector: its parameters; and where the geometry says more, its means over blocks of cells. */
    Tensor description() {
        if (signature.conditions() > 0 && signature.geometry() == 1) {
            return conditions;
        }
        Tensor means = geometry.pool(
                new int[] {Numbers.ceilDiv(signature.rows(), SENSORS), Numbers.ceilDiv(signature.columns(), SENSORS)});
        return Tensor.concat(1, conditions, means.reshape(Graph.BATCH, means.size(1) * means.size(2) * means.size(3)));
    }
}
