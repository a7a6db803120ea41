package transportbench.study.view;

import java.util.List;
import transportbench.analysis.Deviation;
import transportbench.field.Line;
import transportbench.field.Quantity;

/**
 * Measured points, which are drawn wherever their field is drawn along their line.
 *
 * @param line by its title
 */
public record Measurement(String name, String line, String field, List<Deviation.Point> points) {
    public boolean isOn(Line along, Quantity quantity) {
        return line.equals(along.title()) && field.equals(quantity.name());
    }
}
