package transportbench.solver.hypersonic.mesh;

/**
 * The geometry of one column's upstream faces, or of its faces toward the wall. Each array has the column's rows, and
 * face {@code j} has cell {@code j} on its right. A row without a face has no area.
 */
public final class FaceLine {
    /** The unit normal, which points to the right. */
    public final double[] normalX;

    public final double[] normalR;
    public final double[] area;
    public final double[] inverseRadius;

    /**
     * The metrics of the gradient at a face. ∂/∂x is {@code acrossX} times the difference across the face, plus
     * {@code alongX} times the sum of the two cells' central differences along it, and likewise for r.
     */
    public final double[] acrossX;

    public final double[] acrossR;
    public final double[] alongX;
    public final double[] alongR;

    /** The same metrics for the derivative along the normal. */
    public final double[] acrossNormal;

    public final double[] alongNormal;

    /** Whether the face in row 1 lies on the wall. */
    public final boolean startsOnWall;

    FaceLine(int length, boolean startsOnWall) {
        this.startsOnWall = startsOnWall;
        normalX = new double[length];
        normalR = new double[length];
        area = new double[length];
        inverseRadius = new double[length];
        acrossX = new double[length];
        acrossR = new double[length];
        alongX = new double[length];
        alongR = new double[length];
        acrossNormal = new double[length];
        alongNormal = new double[length];
    }

    /**
     * Sets the face between two nodes, whose normal points to the right of the way from {@code start} to {@code end}.
     *
     * @param across the difference between the centres of the two cells
     * @param along the sum of the two cells' central differences along the face
     */
    void set(int row, MeridianVector start, MeridianVector end, MeridianVector across, MeridianVector along) {
        double length = Math.hypot(end.x() - start.x(), end.r() - start.r());
        double radius = (start.r() + end.r()) / 2;
        normalX[row] = (end.r() - start.r()) / length;
        normalR[row] = (start.x() - end.x()) / length;
        area[row] = length * radius;
        inverseRadius[row] = 1 / radius;
        double determinant = across.cross(along);
        acrossX[row] = along.r() / determinant;
        acrossR[row] = -along.x() / determinant;
        alongX[row] = -across.r() / determinant;
        alongR[row] = across.x() / determinant;
        acrossNormal[row] = acrossX[row] * normalX[row] + acrossR[row] * normalR[row];
        alongNormal[row] = startsOnWall && row == 1 ? 0 : alongX[row] * normalX[row] + alongR[row] * normalR[row];
    }
}
