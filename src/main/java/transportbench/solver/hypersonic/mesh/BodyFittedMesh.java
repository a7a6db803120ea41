package transportbench.solver.hypersonic.mesh;

import java.util.stream.IntStream;

/**
 * A structured mesh whose columns of cells stand on the wall and are clustered toward it. Columns and rows count from
 * 1, because a layer of ghost cells surrounds them, and cell (i, j) lies between the grid lines i − 1 and i. Lengths are
 * in m, and face areas and volumes are per radian of revolution.
 */
public final class BodyFittedMesh {
    /** The stretching exponent. Cell heights grow from the wall as exp(STRETCHING × row / rows) until they level off. */
    private static final double STRETCHING = 10;

    public final int columns;
    public final int rows;

    /** The length of each of the {@code columns + 1} grid lines that bound the columns. */
    public final double[] heights;

    /** Each cell's area in the x-r plane, by column and row. */
    public final double[][] planarArea;

    public final double[][] volume;

    private final AxisymmetricBody body;

    /** The height of the wall cell relative to that of the outer cells. */
    private final double clustering;

    private final MeridianVector[] wallPoints;
    private final FaceLine[] streamwiseFaces;
    private final FaceLine[] wallNormalFaces;

    public BodyFittedMesh(AxisymmetricBody body, int rows, double clustering, double[] heights) {
        this.body = body;
        this.rows = rows;
        this.clustering = clustering;
        this.heights = heights;
        columns = heights.length - 1;
        planarArea = new double[columns + 2][rows + 2];
        volume = new double[columns + 2][rows + 2];
        wallPoints = new MeridianVector[columns + 1];
        streamwiseFaces = new FaceLine[columns + 2];
        wallNormalFaces = new FaceLine[columns + 1];

        MeridianVector[][] nodes = nodes();
        MeridianVector[][] centres = centres(nodes);
        for (int i = 1; i <= columns; i++) {
            wallPoints[i] = nodes[i - 1][0].plus(nodes[i][0]).times(0.5);
            wallNormalFaces[i] = wallNormalFaces(i, nodes, centres);
            for (int j = 1; j <= rows; j++) {
                MeridianVector rising = nodes[i][j].minus(nodes[i - 1][j - 1]);
                MeridianVector falling = nodes[i - 1][j].minus(nodes[i][j - 1]);
                planarArea[i][j] = rising.cross(falling) / 2;
                volume[i][j] = planarArea[i][j] * centres[i][j].r();
                if (!(planarArea[i][j] > 0)) {
                    throw new ArithmeticException("the shock stands too far from the body for the mesh");
                }
            }
        }
        for (int i = 1; i <= columns + 1; i++) {
            streamwiseFaces[i] = streamwiseFaces(i, nodes, centres);
        }
    }

    /** Returns the faces between a column and the one upstream of it. The outflow's ghost column has them too. */
    public FaceLine streamwiseFaces(int column) {
        return streamwiseFaces[column];
    }

    /** Returns the faces between a column's rows. */
    public FaceLine wallNormalFaces(int column) {
        return wallNormalFaces[column];
    }

    /** Returns the x and r of the middle of a column's wall face. */
    public MeridianVector wallPoint(int column) {
        return wallPoints[column];
    }

    /** Returns the radius at which the outer boundary meets the outflow. */
    public double outerRadius() {
        AxisymmetricBody.WallPoint end = body.at(body.length());
        return end.r() + heights[columns] * end.directionR();
    }

    /** Returns the distance along the wall to the centre of a column. */
    public double centreDistance(int column) {
        return (distance(column - 1) + distance(column)) / 2;
    }

    public double height(int column) {
        return (heights[column - 1] + heights[column]) / 2;
    }

    /** Returns the fraction of a grid line's length that lies below the top of a fractional row. */
    public double heightFraction(double row) {
        return Math.log1p(clustering * Math.expm1(STRETCHING * row / rows))
                / Math.log1p(clustering * Math.expm1(STRETCHING));
    }

    private double distance(int gridLine) {
        return body.distance((double) gridLine / columns);
    }

    private MeridianVector[][] nodes() {
        double[] fractions =
                IntStream.rangeClosed(0, rows).mapToDouble(this::heightFraction).toArray();
        MeridianVector[][] nodes = new MeridianVector[columns + 1][rows + 1];
        for (int i = 0; i <= columns; i++) {
            AxisymmetricBody.WallPoint wall = body.at(distance(i));
            for (int j = 0; j <= rows; j++) {
                double height = heights[i] * fractions[j];
                nodes[i][j] = new MeridianVector(
                        wall.x() + wall.directionX() * height, wall.r() + wall.directionR() * height);
            }
        }
        return nodes;
    }

    /** Returns each cell's centre, as the mean of its corners. A ghost cell's is extrapolated across the boundary. */
    private MeridianVector[][] centres(MeridianVector[][] nodes) {
        MeridianVector[][] centres = new MeridianVector[columns + 2][rows + 2];
        for (int i = 1; i <= columns; i++) {
            for (int j = 1; j <= rows; j++) {
                centres[i][j] = nodes[i - 1][j - 1]
                        .plus(nodes[i - 1][j])
                        .plus(nodes[i][j - 1])
                        .plus(nodes[i][j])
                        .times(0.25);
            }
            centres[i][0] = nodes[i - 1][0].plus(nodes[i][0]).minus(centres[i][1]);
            centres[i][rows + 1] = nodes[i - 1][rows].plus(nodes[i][rows]).minus(centres[i][rows]);
        }
        for (int j = 0; j <= rows + 1; j++) {
            centres[0][j] = centres[1][j].times(2).minus(centres[2][j]);
            centres[columns + 1][j] = centres[columns][j].times(2).minus(centres[columns - 1][j]);
        }
        return centres;
    }

    private FaceLine streamwiseFaces(int i, MeridianVector[][] nodes, MeridianVector[][] centres) {
        FaceLine faces = new FaceLine(rows + 2, false);
        for (int j = 1; j <= rows; j++) {
            MeridianVector along =
                    centres[i][j + 1].plus(centres[i - 1][j + 1]).minus(centres[i][j - 1].plus(centres[i - 1][j - 1]));
            faces.set(j, nodes[i - 1][j - 1], nodes[i - 1][j], centres[i][j].minus(centres[i - 1][j]), along);
        }
        return faces;
    }

    private FaceLine wallNormalFaces(int i, MeridianVector[][] nodes, MeridianVector[][] centres) {
        FaceLine faces = new FaceLine(rows + 2, true);
        for (int j = 1; j <= rows + 1; j++) {
            MeridianVector along =
                    centres[i + 1][j].plus(centres[i + 1][j - 1]).minus(centres[i - 1][j].plus(centres[i - 1][j - 1]));
            faces.set(j, nodes[i][j - 1], nodes[i - 1][j - 1], centres[i][j].minus(centres[i][j - 1]), along);
        }
        return faces;
    }
}
