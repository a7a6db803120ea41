package transportbench.validation;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import transportbench.job.WorkerProcess;
import transportbench.train.Run;
import transportbench.train.Stepper;

/** A process that answers one line for each command: the PyTorch twins, or our own training step. */
final class Peer implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter commands;

    private Peer(List<String> command, Predicate<String> inherited) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        WorkerProcess.ENVIRONMENT.forEach((name, value) -> {
            if (inherited.test(name)) {
                builder.environment().put(name, value);
            }
        });
        process = builder.start();
        answers = process.inputReader();
        commands = new PrintWriter(process.outputWriter(), true);
    }

    /** With a worker's allocator settings. Its threads keep PyTorch's own way of waiting, which is its fastest. */
    static Peer pytorch() throws IOException {
        return new Peer(
                List.of(System.getProperty("python", "python3"), "-B", "src/test/python/peer.py"),
                name -> name.startsWith("MALLOC"));
    }

    static Peer ours() throws IOException {
        String java = ProcessHandle.current().info().command().orElseThrow();
        return new Peer(
                List.of(java, "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"), Peer.class.getName()),
                name -> true);
    }

    String ask(String command) throws IOException {
        commands.println(command);
        return Objects.requireNonNull(answers.readLine(), "the peer ended");
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    @Override
    public void close() {
        commands.close();
        process.onExit().join();
    }

    /** Our side of the conversation. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Trial trial = null;
        Stepper stepper = null;
        int steps = 0;
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            if (line.startsWith("load ")) {
                trial = new Trial(Run.open(Path.of(line.substring("load ".length()))));
                stepper = trial.stepper();
            }
            long start = System.nanoTime();
            stepper.step(trial.batch(), steps++, 1_000_000);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
