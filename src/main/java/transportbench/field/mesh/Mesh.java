package transportbench.field.mesh;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.UserException;

/**
 * The points of a structured curvilinear grid, its walls, and the joins across which it meets itself. It may have
 * either handedness.
 *
 * <p>Rows and columns may be fractional, and may lie up to one beyond the mesh. There they name the cells across a
 * join, or else they are extrapolated. A {@link Point2D} that holds an index has the column as x and the row as y.
 */
public final class Mesh {
    /** The largest share of the area that may be folded over, since rounding can invert the thinnest cells. */
    private static final double FOLDED_SHARE = 1e-4;

    /** A point at a fraction of the way along a line. Its row and column are NaN outside the mesh. */
    public record LinePoint(double fraction, double row, double column) {}

    private final MeshPoints points;
    private final List<MeshEdge> walls;
    private final Map<MeshSide, MeshJoin> joins = new EnumMap<>(MeshSide.class);
    private final String digest;
    private volatile @Nullable PointLocator locator;

    private Mesh(MeshPoints points, List<MeshEdge> walls, String digest) {
        this.points = points;
        this.walls = List.copyOf(walls);
        this.digest = digest;
        for (MeshSide side : MeshSide.values()) {
            MeshJoin.find(points, side).flatMap(this::outsideWalls).ifPresent(join -> joins.put(side, join));
        }
    }

    /** Returns the mesh of these points, which are in row-major order, without walls. */
    public static Mesh of(int rows, int columns, double[] x, double[] y) {
        if (rows < 2 || columns < 2 || x.length != rows * columns || y.length != x.length) {
            throw new IllegalArgumentException("a mesh needs an x and a y for each of at least 2 x 2 points");
        }
        MessageDigest digest = DigestUtils.getSha256Digest();
        ByteBuffer point = ByteBuffer.allocate(2 * Double.BYTES);
        for (int cell = 0; cell < x.length; cell++) {
            digest.update(
                    point.putDouble(0, x[cell]).putDouble(Double.BYTES, y[cell]).array());
        }
        return new Mesh(
                new MeshPoints(rows, columns, x.clone(), y.clone()),
                List.of(),
                HexFormat.of().formatHex(digest.digest()));
    }

    /** Returns this mesh, or throws if it has a point that is not finite, has no area, or folds over itself. */
    public Mesh requireValid() {
        double total = points.areas().map(Math::abs).sum();
        if (!Double.isFinite(total)) {
            throw new UserException("The grid's coordinates hold NaN or infinity.");
        }
        if (total == 0) {
            throw new UserException("The grid has no area, since all its points lie on one line.");
        }
        if (total - Math.abs(points.areas().sum()) > 2 * FOLDED_SHARE * total) {
            throw new UserException("The grid folds over itself; check the order of its rows and columns.");
        }
        return this;
    }

    /** Returns this mesh with other walls. No flow passes a wall, so a join ends where a wall begins. */
    public Mesh withWalls(List<MeshEdge> newWalls) {
        for (MeshEdge wall : newWalls) {
            if (wall.to() >= length(wall.side())) {
                throw new UserException("The wall ends at point %d, but its side of the grid has points 0 to %d."
                        .formatted(wall.to(), length(wall.side()) - 1));
            }
        }
        return new Mesh(points, newWalls, digest);
    }

    private Optional<MeshJoin> outsideWalls(MeshJoin join) {
        int length = walls.stream()
                .filter(wall -> wall.side() == join.side() || wall.side() == join.otherSide())
                .mapToInt(wall -> join.kind() == MeshJoin.Kind.SEAM
                        ? wall.from() + 1
                        : Math.min(wall.from(), length(wall.side()) - 1 - wall.to()) + 1)
                .min()
                .orElse(join.length());
        return Optional.of(join.shortenedTo(length)).filter(rest -> rest.length() >= 2);
    }

    public int rows() {
        return points.rows();
    }

    public int columns() {
        return points.columns();
    }

    public double x(int cell) {
        return points.x()[cell];
    }

    public double y(int cell) {
        return points.y()[cell];
    }

    public List<MeshEdge> walls() {
        return walls;
    }

    public Optional<MeshJoin> join(MeshSide side) {
        return Optional.ofNullable(joins.get(side));
    }

    /** Returns a SHA-256 of the coordinates. */
    public String digest() {
        return digest;
    }

    MeshPoints points() {
        return points;
    }

    /** Returns the number of points along a side. */
    public int length(MeshSide side) {
        return points.length(side);
    }

    /** Returns the whole of a side. */
    public MeshEdge edge(MeshSide side) {
        return new MeshEdge(side, 0, length(side) - 1);
    }

    /** Returns the cell that lies {@code depth} rows or columns inside a point of a side. */
    public int cell(MeshSide side, int point, int depth) {
        return points.cell(side, point, depth);
    }

    /** Returns the cell at a row and a column, which may lie across a join, or -1 if there is none. */
    public int cell(int row, int column) {
        boolean rowInside = row >= 0 && row < rows();
        boolean columnInside = column >= 0 && column < columns();
        if (rowInside == columnInside) {
            return rowInside ? row * columns() + column : -1;
        }
        MeshJoin join = joins.get(sideBeyond(!rowInside, rowInside ? column : row));
        int point = rowInside ? row : column;
        return join != null && join.covers(points, point) ? join.cellBeyond(points, point) : -1;
    }

    private static MeshSide sideBeyond(boolean isRow, double index) {
        if (isRow) {
            return index < 0 ? MeshSide.FIRST_ROW : MeshSide.LAST_ROW;
        }
        return index < 0 ? MeshSide.FIRST_COLUMN : MeshSide.LAST_COLUMN;
    }

    /**
     * Returns the same place as an index that is less than half a cell outside the mesh, by following the join that it
     * has crossed. It is empty if the index has left the mesh anywhere else.
     */
    public Optional<Point2D> wrap(double row, double column) {
        boolean rowInside = row >= 0 && row <= rows() - 1;
        boolean columnInside = column >= 0 && column <= columns() - 1;
        if (rowInside == columnInside) {
            return rowInside ? Optional.of(new Point2D.Double(column, row)) : Optional.empty();
        }
        double across = rowInside ? column : row;
        double point = rowInside ? row : column;
        return join(sideBeyond(columnInside, across))
                .filter(join -> join.covers(points, point))
                .map(join -> across(join, point, across));
    }

    private Point2D across(MeshJoin join, double point, double index) {
        int last = (join.side().isRow() ? rows() : columns()) - 1;
        double beyond = index < 0 ? -index : index - last;
        double depth = join.repeated() ? beyond : beyond - 1;
        boolean crossed = depth > -0.5;
        double along = crossed ? join.facing(points, point) : point;
        double inward = join.otherSide().isFirst() ? depth : last - depth;
        double across = crossed ? inward : index;
        return join.side().isRow() ? new Point2D.Double(along, across) : new Point2D.Double(across, along);
    }

    /** Returns 1 if a strip of cells beyond a side closes the gap at its join, and otherwise 0. */
    public int bridge(MeshSide side) {
        MeshJoin join = joins.get(side);
        return join == null || join.repeated() ? 0 : 1;
    }

    /** Interpolates the position bilinearly. */
    public Point2D position(double row, double column) {
        return new Point2D.Double(interpolate(points.x(), row, column), interpolate(points.y(), row, column));
    }

    private double interpolate(double[] values, double row, double column) {
        int j = (int) Math.max(-1, Math.min(rows() - 1, Math.floor(row)));
        int i = (int) Math.max(-1, Math.min(columns() - 1, Math.floor(column)));
        double lower = interpolateRow(values, j, i, column - i);
        return row == j ? lower : lower + (row - j) * (interpolateRow(values, j + 1, i, column - i) - lower);
    }

    private double interpolateRow(double[] values, int row, int column, double fraction) {
        double left = extended(values, row, column);
        return fraction == 0 ? left : left + fraction * (extended(values, row, column + 1) - left);
    }

    private double extended(double[] values, int row, int column) {
        int cell = cell(row, column);
        if (cell >= 0) {
            return values[cell];
        }
        int rowStep = row < 0 ? 1 : row >= rows() ? -1 : 0;
        int columnStep = rowStep != 0 ? 0 : column < 0 ? 1 : -1;
        return 2 * extended(values, row + rowStep, column + columnStep)
                - extended(values, row + 2 * rowStep, column + 2 * columnStep);
    }

    /** Returns the index of a position, or empty if it is outside the mesh. */
    public Optional<Point2D> locate(double x, double y) {
        return locator().locate(x, y);
    }

    /**
     * Returns a straight line's ends, the points at which it crosses a row or a column, and one between each two of
     * them. They resolve every cell however thin, and leave a gap from wall to wall in a hole.
     */
    public List<LinePoint> sample(Line2D line) {
        return locator().sample(line);
    }

    /** Returns the smallest rectangle that holds every point. */
    public Rectangle2D extent() {
        return locator().extent();
    }

    private PointLocator locator() {
        PointLocator known = locator;
        if (known == null) {
            known = new PointLocator(this);
            locator = known;
        }
        return known;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Mesh mesh
                && rows() == mesh.rows()
                && digest.equals(mesh.digest)
                && walls.equals(mesh.walls);
    }

    @Override
    public int hashCode() {
        return digest.hashCode();
    }

    @Override
    public String toString() {
        return "Mesh " + digest + " with walls " + walls;
    }
}
