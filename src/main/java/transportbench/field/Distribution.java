package transportbench.field;

import java.util.Arrays;

/**
 * The molecules at one place, over their velocities in the plane. The third velocity w is folded into two functions:
 * h, the integral of f over w, and b, that of w² f.
 *
 * @param velocities a grid whose x is u and whose y is v. Its cells are the nodes of a midpoint rule.
 * @param values h at every node, then b
 */
public record Distribution(Grid velocities, float[] values) {
    public Distribution {
        if (values.length != 2 * velocities.cells()) {
            throw new IllegalArgumentException("a distribution does not fit its velocities");
        }
    }

    public double h(int node) {
        return values[node];
    }

    public double b(int node) {
        return values[velocities.cells() + node];
    }

    public Distribution plus(float factor, Distribution other) {
        float[] sum = values.clone();
        for (int k = 0; k < sum.length; k++) {
            sum[k] += factor * other.values[k];
        }
        return new Distribution(velocities, sum);
    }

    public Distribution minus(Distribution other) {
        return plus(-1, other);
    }

    /** Less its own Maxwellian. */
    public Distribution departure() {
        return minus(moments().maxwellian(velocities));
    }

    public GasState moments() {
        int columns = velocities.columns();
        double[] u = new double[columns];
        Arrays.setAll(u, velocities::x);
        Moments sums = new Moments();
        double[] h = new double[columns];
        double[] b = new double[columns];
        double weight = velocities.cellWidth() * velocities.cellHeight();
        for (int row = 0; row < velocities.rows(); row++) {
            for (int column = 0; column < columns; column++) {
                h[column] = weight * h(row * columns + column);
                b[column] = weight * b(row * columns + column);
            }
            sums.add(u, velocities.y(row), h, b);
        }
        return sums.state();
    }
}
