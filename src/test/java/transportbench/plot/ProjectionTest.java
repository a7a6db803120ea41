package transportbench.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Point2D;
import org.junit.jupiter.api.Test;
import transportbench.field.Grid;
import transportbench.task.Task;
import transportbench.task.Tasks;

class ProjectionTest {
    @Test
    void aPointOnTheTrueShapeFindsItsCell() {
        Task task = Tasks.named("double-cone");
        Grid grid = task.grid();
        Projection projection = Projection.of(task.domain(grid, task.caseTable().get(0)), Style.Layout.TRUE_SHAPE);
        for (int row = 0; row < grid.rows() - 1; row++) {
            for (int cell = grid.cell(row, 1); cell < grid.cell(row, grid.columns() - 1); cell++) {
                Point2D found = projection
                        .inGrid(grid.place(cell).getX(), grid.place(cell).getY())
                        .orElseThrow();
                assertThat(grid.cellAt(found.getX(), found.getY())).isEqualTo(cell);
                assertThat(projection.shown(found.getX(), found.getY()).distance(grid.place(cell)))
                        .isLessThan(1e-9);
            }
        }
        assertThat(projection.inGrid(0.15, 0.02)).as("in the body").isEmpty();
        assertThat(projection.inGrid(0.01, 0.2)).as("in the stream").isEmpty();
    }
}
