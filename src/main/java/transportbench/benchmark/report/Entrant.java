package transportbench.benchmark.report;

import transportbench.model.Models;
import transportbench.study.Leaderboard;

/** A row of a task's table: a model, with Fourier features or without. */
record Entrant(String model, boolean fourier) {
    static Entrant of(Leaderboard.Row row) {
        return new Entrant(row.manifest().model(), row.manifest().protocol().fourierBands() > 0);
    }

    String title() {
        return Models.title(model) + (fourier ? " + Fourier" : "");
    }
}
