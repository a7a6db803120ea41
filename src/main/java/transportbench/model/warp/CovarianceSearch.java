package transportbench.model.warp;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import transportbench.base.Lists;

/** Finds the covariance under which some values are most likely, by a coordinate search with shrinking steps. */
final class CovarianceSearch {
    /** The logarithms of the factors by which a length scale may change, one for each round. */
    private static final double[] STEPS = {0.7, 0.7, 0.7, 0.35, 0.35, 0.35, 0.17, 0.17, 0.17};

    /** The search uses at most this many points, since its work grows with their cube. */
    private static final int MAX_POINTS = 64;

    /** Gives the linear map of one kind of change, for a step. */
    private interface Move extends DoubleFunction<DenseMatrices.Element> {}

    private CovarianceSearch() {}

    /** Searches on a subset of the points. The values have a row for each point, and the points are scaled to about [-1, 1]. */
    static Covariance best(double[][] allPoints, DMatrixRMaj allValues, List<Integer> subset) {
        List<Integer> chosen = Lists.evenlySpaced(subset, Math.min(MAX_POINTS, subset.size()));
        double[][] points = chosen.stream().map(n -> allPoints[n]).toArray(double[][]::new);
        DMatrixRMaj values =
                DenseMatrices.of(points.length, allValues.numCols, (n, k) -> allValues.get(chosen.get(n), k));
        int dimensions = points[0].length;
        DMatrixRMaj isotropic =
                DenseMatrices.of(dimensions, dimensions, (i, j) -> i == j ? 1 / (1.5 * Math.sqrt(dimensions)) : 0);
        GaussianProcess best = new GaussianProcess(points, new Covariance(isotropic, false), values);
        for (double step : STEPS) {
            for (Move move : moves(dimensions, points.length)) {
                Covariance now = best.covariance();
                best = likeliest(best, now.mappedBy(move.apply(step)), now.mappedBy(move.apply(-step)));
            }
            Covariance now = best.covariance();
            best = likeliest(best, new Covariance(now.metric(), !now.twiceDifferentiable()));
        }
        return best.covariance();
    }

    private static GaussianProcess likeliest(GaussianProcess present, Covariance... others) {
        return Stream.concat(Stream.of(present), Stream.of(others).map(present::with))
                .min(Comparator.comparingDouble(GaussianProcess::deviance))
                .orElseThrow();
    }

    /**
     * Returns a uniform scaling, and a stretch along each axis and each diagonal. The stretches are left out unless the
     * points have more degrees of freedom than there are stretches to fit.
     */
    private static List<Move> moves(int dimensions, int points) {
        List<Move> moves = new ArrayList<>();
        moves.add(step -> (i, j) -> i == j ? Math.exp(step) : 0);
        if (dimensions > 1 && points - 1 > dimensions * (dimensions + 1) / 2) {
            for (int first = 0; first < dimensions; first++) {
                for (int second = first; second < dimensions; second++) {
                    moves.add(first == second ? alongAxis(first) : alongDiagonal(first, second));
                }
            }
        }
        return moves;
    }

    private static Move alongAxis(int axis) {
        return step -> (i, j) -> i != j ? 0 : i == axis ? Math.exp(step) : 1;
    }

    /** Stretches along one diagonal of the plane of two axes, and shrinks along the other. */
    private static Move alongDiagonal(int first, int second) {
        return step -> (i, j) -> {
            boolean inPlane = (i == first || i == second) && (j == first || j == second);
            if (i == j) {
                return inPlane ? Math.cosh(step / 2) : 1;
            }
            return inPlane ? Math.sinh(step / 2) : 0;
        };
    }
}
