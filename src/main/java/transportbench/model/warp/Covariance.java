package transportbench.model.warp;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * The prior covariance of a Gaussian process over the parameters: a Matérn kernel, a linear trend and a constant.
 *
 * @param metric a linear map of the parameters, which sets a length scale in every direction. A flow often depends on
 *     one combination of its parameters far more than on the others.
 * @param twiceDifferentiable whether the kernel is Matérn 5/2, and not the rougher Matérn 3/2
 */
record Covariance(DMatrixRMaj metric, boolean twiceDifferentiable) {
    private static final double CONSTANT = 10;

    /** Returns a row for each of the first points, and a column for each of the second. */
    DMatrixRMaj between(double[][] first, double[][] second) {
        DMatrixRMaj a = mapped(first);
        DMatrixRMaj b = mapped(second);
        return DenseMatrices.of(first.length, second.length, (m, n) -> {
            double squaredDistance = 0;
            double product = 0;
            for (int k = 0; k < a.numCols; k++) {
                squaredDistance += (a.get(m, k) - b.get(n, k)) * (a.get(m, k) - b.get(n, k));
                product += a.get(m, k) * b.get(n, k);
            }
            double r = Math.sqrt(distanceFactor() * squaredDistance);
            return (1 + r + quadraticFactor() * r * r) * Math.exp(-r) + product + CONSTANT;
        });
    }

    /** Returns the same covariances as a part of a program, in float64, for a batch of points. */
    SymbolicTensor between(SymbolicTensor batch, double[][] points) {
        SymbolicTensor a = mapped(batch);
        SymbolicTensor b = DenseMatrices.precise(batch.builder(), mapped(points));
        SymbolicTensor r = a.reshape(ProgramBuilder.BATCH, 1, a.size(1))
                .minus(b)
                .pow(2)
                .sum(2)
                .times(distanceFactor())
                .pow(0.5);
        return r.plus(r.pow(2).times(quadraticFactor()))
                .plus(1)
                .times(r.times(-1).exp())
                .plus(a.linear(b, null))
                .plus(CONSTANT);
    }

    /** Returns the prior variance at each point of a batch. */
    SymbolicTensor variance(SymbolicTensor batch) {
        return mapped(batch).pow(2).sum(1).plus(1 + CONSTANT);
    }

    private double distanceFactor() {
        return twiceDifferentiable ? 5 : 3;
    }

    private double quadraticFactor() {
        return twiceDifferentiable ? 1 / 3.0 : 0;
    }

    private DMatrixRMaj mapped(double[][] points) {
        return CommonOps_DDRM.multTransB(new DMatrixRMaj(points), metric, null);
    }

    private SymbolicTensor mapped(SymbolicTensor batch) {
        return batch.linear(DenseMatrices.precise(batch.builder(), metric), null);
    }

    /** Returns this covariance with a further linear map after its own. */
    Covariance mappedBy(DenseMatrices.Element map) {
        return new Covariance(DenseMatrices.product(DenseMatrices.like(metric, map), metric), twiceDifferentiable);
    }
}
