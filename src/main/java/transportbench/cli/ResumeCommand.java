package transportbench.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import transportbench.base.UserException;
import transportbench.cli.options.TrainingArguments;
import transportbench.cli.options.TrustArguments;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.JobWork;
import transportbench.run.Run;
import transportbench.run.RunDevice;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.workspace.SweepFolder;

@Command(
        name = "resume",
        modelTransformer = ResumeCommand.WithSettings.class,
        description =
                "Finish a simulation or a training that was paused, cancelled or killed, or watch one that is running.")
final class ResumeCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The folder of a dataset, a run or a sweep.")
    private Path folder;

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        if (SweepFolder.isSweep(folder)) {
            return SweepCommand.resume(spec, folder, trust);
        }
        trust.applyTo(folder);
        JobWatcher.awaitStopping(new Job(folder));
        JobWork work = JobWork.of(folder);
        if (work.complete()) {
            out().println(folder + " is already finished");
            return 0;
        }
        TrainingOptions changes = TrainingArguments.read(spec);
        if (!changes.given().containsKey(TrainingOption.DEVICE)) {
            new Job(folder).chooseDeviceAgain(deviceResolver());
        }
        if (!changes.given().isEmpty()) {
            if (!(work instanceof JobWork.OfRun) || new Job(folder).status().state() == JobState.RUNNING) {
                throw new UserException(
                        "Only a training that is not running can change its settings; pause it first, or leave them out.");
            }
            new RunDevice(Run.open(folder)).moveTo(changes, deviceResolver());
        }
        int exit = JobWatcher.runToEnd(folder, workspace().gpu(), err());
        if (exit == 0) {
            out().println(folder + " is finished");
        }
        return exit;
    }

    /** Adds an option for each setting that may change when a training is resumed. */
    static final class WithSettings implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return TrainingArguments.addTo(
                    command, List.of(TrainingOption.DEVICE, TrainingOption.THREADS, TrainingOption.CHUNK));
        }
    }
}
