package transportbench.job;

import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.io.intake.Intake;

/** Reading an imported dataset's missing cases from their files. */
public record Import(Dataset dataset) implements Work.OfDataset {
    /** A fault in the files leaves no case behind, so that a part of them is never taken for the whole. */
    @Override
    public boolean carryOut(Monitor monitor) {
        int done = done();
        try (Intake intake = new Intake(dataset)) {
            for (int index = 0; index < total() && !monitor.stopRequested(); index++) {
                if (!dataset.has(index)) {
                    monitor.report(done++, total(), "importing");
                    dataset.write(index, read(intake, index));
                }
            }
        }
        return complete();
    }

    private FlowCase read(Intake intake, int index) {
        try {
            return intake.read(index);
        } catch (UserException e) {
            // One that was finished, and is only being mended, keeps its later cases.
            if (dataset.present().stream().allMatch(other -> other < index)) {
                dataset.deleteCases();
            }
            throw e;
        }
    }
}
