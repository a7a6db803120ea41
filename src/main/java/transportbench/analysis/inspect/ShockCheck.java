package transportbench.analysis.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import transportbench.base.Lists;
import transportbench.base.Numbers;
import transportbench.field.Field;
import transportbench.field.Line;
import transportbench.field.Spot;

/**
 * Compares a prediction's shocks with the reference's. Each figure is the one that a quarter of the shocks' length
 * exceeds, and its finding points at the place that has it.
 */
record ShockCheck(Truth truth, List<List<Station>> fronts) {
    private static final double QUARTILE = 0.75;
    /** In cells. */
    private static final double LEAST_SHIFT = 0.5;

    private static final double LEAST_RATIO = 1.25;
    private static final double LEAST_SHARE = 0.05;
    private static final double LEAST_MISSED = 0.2;
    /** In standard deviations of a cell. */
    private static final double CLEARANCE = 4;

    void examine(Field pressure, Report report) {
        List<Crossing> crossings = new ArrayList<>();
        List<Station> missed = new ArrayList<>();
        for (List<Station> front : fronts) {
            List<Spot> piece = new ArrayList<>();
            for (Station station : front) {
                Optional<Crossing> crossing = Crossing.at(station, pressure, truth.noisy());
                if (crossing.isPresent()) {
                    crossings.add(crossing.get());
                    piece.add(crossing.get().spot());
                } else {
                    missed.add(station);
                    report.front(piece);
                    piece = new ArrayList<>();
                }
            }
            report.front(piece);
        }
        if (!fronts.isEmpty()) {
            missing(missed, (double) missed.size() / (missed.size() + crossings.size()), report);
        }
        if (!crossings.isEmpty()) {
            shift(typical(crossings, Crossing::shift), report);
            thickness(typical(crossings, each -> Math.log(each.thicknessRatio())), report);
            jump(typical(crossings, Crossing::jumpError), report);
            overshoot(typical(crossings, Crossing::overshoot), report);
            ringing(crossings, report);
        }
    }

    private static Crossing typical(List<Crossing> crossings, ToDoubleFunction<Crossing> figure) {
        return Lists.quantile(crossings, each -> Math.abs(figure.applyAsDouble(each)), QUARTILE);
    }

    private void missing(List<Station> missed, double share, Report report) {
        report.figure(Measure.SHOCK_MISSED, share);
        if (share > LEAST_MISSED) {
            String text = "The shock is missing along %s of its length".formatted(Truth.percent(share));
            report.finding(finding(Measure.SHOCK_MISSED, text, share, missed.get(missed.size() / 2)));
        }
    }

    private void shift(Crossing at, Report report) {
        report.figure(Measure.SHOCK_SHIFT_CELLS, at.shift());
        double cells = Math.abs(at.shift());
        if (cells > Math.max(LEAST_SHIFT, CLEARANCE / 2 * at.noise() * at.thickness())) {
            String text = "The shock stands %s (%s) too far %s"
                    .formatted(length(at, cells), Truth.cells(cells), at.shift() > 0 ? "downstream" : "upstream");
            report.finding(finding(Measure.SHOCK_SHIFT_CELLS, text, Math.tanh(cells / at.thickness()), at.station()));
        }
    }

    private void thickness(Crossing at, Report report) {
        double ratio = at.thicknessRatio();
        report.figure(Measure.THICKNESS_RATIO, ratio);
        double misfit = Math.abs(Math.log(ratio));
        if (misfit > Math.log(LEAST_RATIO) + 2 * CLEARANCE * at.noise() && Math.abs(ratio - 1) * at.thickness() > 1) {
            String text = "The shock is %s: %s times as thick as the reference's %s"
                    .formatted(
                            ratio > 1 ? "smeared" : "too sharp",
                            Numbers.significant(ratio, Numbers.DIGITS),
                            length(at, at.thickness()));
            // Two tanh fronts differ by at most this share of their jump.
            report.finding(finding(Measure.THICKNESS_RATIO, text, 0.22 * misfit, at.station()));
        }
    }

    private void jump(Crossing at, Report report) {
        report.figure(Measure.JUMP_ERROR, at.jumpError());
        double size = Math.abs(at.jumpError());
        if (size > LEAST_SHARE + CLEARANCE * at.noise()) {
            String text = "The pressure jump across the shock is %s too %s"
                    .formatted(Truth.percent(size), at.jumpError() > 0 ? "large" : "small");
            report.finding(finding(Measure.JUMP_ERROR, text, size, at.station()));
        }
    }

    private void overshoot(Crossing at, Report report) {
        report.figure(Measure.OVERSHOOT, at.overshoot());
        if (at.overshoot() > LEAST_SHARE + CLEARANCE * at.noise()) {
            String text = "Pressure overshoots at the shock by %s of the jump".formatted(Truth.percent(at.overshoot()));
            report.finding(finding(Measure.OVERSHOOT, text, at.overshoot(), at.station()));
        }
    }

    private void ringing(List<Crossing> crossings, Report report) {
        Crossing at = typical(crossings, Crossing::ringing);
        report.figure(Measure.RINGING, at.ringing());
        if (at.ringing() > 0) {
            double wavelength = Lists.quantile(
                            crossings.stream()
                                    .filter(each -> each.ringing() > 0)
                                    .toList(),
                            Crossing::wavelength,
                            0.5)
                    .wavelength();
            report.figure(Measure.RINGING_WAVELENGTH_CELLS, wavelength);
            String text = "Pressure rings beside the shock by ±%s of the jump, every %s (%s)"
                    .formatted(Truth.percent(at.ringing()), length(at, wavelength), Truth.cells(wavelength));
            report.finding(finding(Measure.RINGING, text, 2 * at.ringing(), at.station()));
        }
    }

    /** That many cells along a crossing's normal, as a true length. */
    private String length(Crossing at, double cells) {
        Station station = at.station();
        return truth.length(cells
                / truth.mapping()
                        .gradient(station.spot(), station.ray().direction())
                        .distance(0, 0));
    }

    private Finding finding(Measure measure, String text, double severity, Station station) {
        Line cut = truth.cut(
                station.spot(), station.ray().direction(), 16 + station.step().thickness() / Ray.DENSITY);
        return new Finding(measure, text, severity, truth.task().pressureField(), station.spot(), cut);
    }
}
