package transportbench.solver.hypersonic;

import java.util.Arrays;

/**
 * What flows into each cell, and how that changes with the gas in it and in its neighbours. The bulk equations are for
 * mass, the two momenta, and the energy without what the carried values store. Each carried value has one more.
 */
final class Balance {
    static final int BULK = 4;
    static final int ENERGY = 3;

    /** The net inflow of the bulk quantities; its unknowns are their changes per unit volume. */
    final BlockLines bulk;
    /** The net inflow of each carried quantity; its unknowns are the changes per unit mass. */
    final ScalarLines[] carried;

    Balance(Mesh mesh, Gas gas) {
        bulk = new BlockLines(mesh);
        carried = new ScalarLines[gas.carried()];
        Arrays.setAll(carried, k -> new ScalarLines(mesh));
    }

    void clear() {
        bulk.clear();
        Arrays.stream(carried).forEach(ScalarLines::clear);
    }
}
