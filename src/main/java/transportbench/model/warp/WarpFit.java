package transportbench.model.warp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * The fitted {@code warp} model. The training cases are registered onto a template, so that their shocks coincide. One
 * regression then predicts the flow in the template's coordinates, and another the displacement that carries it to its
 * place. The displacement is left out if that gives the lower leave-one-out error, as in a flow in which nothing moves.
 */
public final class WarpFit {
    private final RasterRegression flow;
    private final RasterRegression displacement;
    private final boolean moves;

    /** Each case's mean absolute error in the scaled fields, in ascending order. Unlike a squared error, it does not favour a blurred shock. */
    private final double[] leaveOneOutErrors;

    private WarpFit(List<Raster> cases, List<Raster> displacements, double[][] points, double minEnergy) {
        moves = displacements.get(0).cells() > 1;
        flow = new RasterRegression(
                moves
                        ? indices(cases)
                                .mapToObj(n -> cases.get(n).sampledAt(displacements.get(n)))
                                .toList()
                        : cases,
                points,
                minEnergy);
        displacement = new RasterRegression(displacements, points, 0);
        leaveOneOutErrors = indices(cases)
                .mapToDouble(n -> leaveOneOutError(n, cases.get(n)))
                .sorted()
                .toArray();
    }

    /**
     * Fits the model.
     *
     * @param cases the scaled fields of each case, with a smooth value in its solid cells
     * @param solid one channel, which is positive in the cells that are solid in any case
     * @param points each case's parameters, scaled to about [-1, 1]
     * @param minEnergy the energy below which a mode is taken to be noise
     */
    public static WarpFit of(List<Raster> cases, Raster solid, double[][] points, double minEnergy) {
        WarpFit still = new WarpFit(cases, Collections.nCopies(cases.size(), Raster.zeros(2, 1, 1)), points, minEnergy);
        WarpFit moving = new WarpFit(cases, new Registration(cases, solid, points).displacements(), points, minEnergy);
        // Among few cases, the outermost decide the sum, so the median case must not lose much either.
        int median = cases.size() / 2;
        return Arrays.stream(moving.leaveOneOutErrors).sum()
                                < Arrays.stream(still.leaveOneOutErrors).sum()
                        && moving.leaveOneOutErrors[median] < 2 * still.leaveOneOutErrors[median]
                ? moving
                : still;
    }

    private static IntStream indices(List<Raster> cases) {
        return IntStream.range(0, cases.size());
    }

    private double leaveOneOutError(int index, Raster truth) {
        Raster aligned = flow.leaveOneOut(index);
        float[] predicted =
                (moves ? aligned.sampledAt(Displacements.inverse(displacement.leaveOneOut(index))) : aligned).values();
        return IntStream.range(0, predicted.length)
                .mapToDouble(k -> Math.abs(predicted[k] - truth.values()[k]))
                .average()
                .orElseThrow();
    }

    /** Returns the scaled fields at a batch of float64 points, followed by the channels of their {@link Alignment}. */
    public SymbolicTensor predict(SymbolicTensor batch) {
        SymbolicTensor aligned = flow.predict(batch);
        int rows = aligned.size(2);
        int columns = aligned.size(3);
        SymbolicTensor forward = displacement.predict(batch);
        SymbolicTensor inverse = Displacements.resized(moves ? Displacements.inverse(forward) : forward, rows, columns);
        return SymbolicTensor.concat(
                1,
                moves ? Displacements.sampledAt(aligned, inverse) : aligned,
                Displacements.resized(forward, rows, columns),
                inverse,
                flow.spread(batch)
                        .reshape(ProgramBuilder.BATCH, 1, 1, 1)
                        .expand(ProgramBuilder.BATCH, 1, rows, columns));
    }

    /**
     * Chooses among candidate points, one by one, the one whose solution would most reduce the variance of all of them.
     *
     * @return the indices of the chosen candidates, the most useful first
     */
    public List<Integer> mostInformative(double[][] candidates, int count) {
        DMatrixRMaj posterior = posterior(candidates);
        IntToDoubleFunction variance = k -> Math.max(Double.MIN_NORMAL, posterior.get(k, k));
        List<Integer> chosen = new ArrayList<>();
        while (chosen.size() < Math.min(count, candidates.length)) {
            double[] squares = CommonOps_DDRM.sumRows(CommonOps_DDRM.elementPower(posterior, 2, null), null).data;
            int best = IntStream.range(0, candidates.length)
                    .boxed()
                    .filter(k -> !chosen.contains(k))
                    .max(Comparator.comparingDouble(k -> squares[k] / variance.applyAsDouble(k)))
                    .orElseThrow();
            DMatrixRMaj column = CommonOps_DDRM.extractColumn(posterior, best, null);
            CommonOps_DDRM.multAddTransB(-1 / variance.applyAsDouble(best), column, column, posterior);
            chosen.add(best);
        }
        return chosen;
    }

    /** Adds the flow's posterior covariance and the displacement's. Their units differ, so both get the same trace. */
    private DMatrixRMaj posterior(double[][] candidates) {
        DMatrixRMaj posterior = flow.posterior(candidates);
        if (moves) {
            DMatrixRMaj ofDisplacement = displacement.posterior(candidates);
            CommonOps_DDRM.addEquals(
                    posterior, CommonOps_DDRM.trace(posterior) / CommonOps_DDRM.trace(ofDisplacement), ofDisplacement);
        }
        return posterior;
    }
}
