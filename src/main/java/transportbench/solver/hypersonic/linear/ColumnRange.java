package transportbench.solver.hypersonic.linear;

/** The columns of a mesh from {@code first} to {@code last}. A step on them holds all other columns fixed. */
public record ColumnRange(int first, int last) {

    /** Returns one of several consecutive parts of nearly equal size, counting from 0. */
    public ColumnRange part(int index, int parts) {
        int size = last - first + 1;
        return new ColumnRange(first + index * size / parts, first + (index + 1) * size / parts - 1);
    }
}
