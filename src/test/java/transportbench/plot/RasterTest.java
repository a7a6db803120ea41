package transportbench.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import transportbench.field.Bounds;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.Grid;

class RasterTest {
    private static final Style RAW =
            new Style(ColourMap.VIRIDIS, Style.Range.FULL, false, Style.Shading.CELLS, true, Style.Layout.TRUE_SHAPE);
    private static final int DARKEST = 0xff440154;
    private static final int BRIGHTEST = 0xfffde725;
    private static final Grid GRID = new Grid(2, 3, new Bounds(0, 3, 0, 2));

    private static BufferedImage draw(Field field, Bounds window) {
        return Raster.of(field, window, new ColourScale(field.fluidValues(), RAW, false), RAW.shading(), 3, 2);
    }

    @Test
    void rowZeroIsAtTheBottomAndSolidCellsAndNaNHaveTheirOwnColours() {
        Domain domain = new Domain(GRID, new boolean[] {true, false, true, true, true, true});
        BufferedImage image = draw(new Field(domain, new float[] {0, 1e9f, 1, Float.NaN, 1, 4}), GRID.bounds());
        assertThat(image.getRGB(0, 1)).isEqualTo(DARKEST);
        assertThat(image.getRGB(2, 0)).isEqualTo(BRIGHTEST);
        assertThat(image.getRGB(1, 1)).isEqualTo(Raster.SOLID);
        assertThat(image.getRGB(0, 0)).isEqualTo(ColourScale.INVALID);
        assertThat(image.getRGB(2, 1)).isEqualTo(image.getRGB(1, 0));
    }

    @Test
    void aConstantFieldDraws() {
        assertThat(draw(new Field(Domain.open(GRID), new float[6]), GRID.bounds())
                        .getRGB(1, 1))
                .isNotIn(DARKEST, BRIGHTEST, ColourScale.INVALID);
    }

    @Test
    void aSignedFieldIsCentredOnZero() {
        ColourScale scale = new ColourScale(DoubleStream.of(-1, 4), Style.DEFAULT, false);
        assertThat(List.of(scale.low, scale.high)).containsExactly(-4.0, 4.0);
        assertThat(scale.colour(0)).isEqualTo(0xfff7f7f7);
    }

    @Test
    void zoomingKeepsThePointUnderThePointerAndPanningStaysInTheDomain() {
        Camera camera = Camera.WHOLE.zoomed(4, 1, 0.5);
        assertThat(camera.window(GRID.bounds())).isEqualTo(new Bounds(2.25, 3, 0.75, 1.25));
        assertThat(camera.panned(1, -100).window(GRID.bounds())).isEqualTo(new Bounds(1.5, 2.25, 1.5, 2));
        assertThat(camera.zoomed(0.01, 0.3, 0.3)).isEqualTo(Camera.WHOLE);
    }

    @Test
    void ticksAreRound() {
        assertThat(Ticks.linear(-0.0063, 0.0063, 4).stream().map(Ticks::label)).containsExactly("−0.005", "0", "0.005");
        assertThat(Ticks.logarithmic(0.003, 20, 5).stream().map(Ticks::label))
                .containsExactly("0.01", "0.1", "1", "10");
    }
}
