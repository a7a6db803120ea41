package transportbench.validation;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import transportbench.tensor.Torch;
import transportbench.train.Run;
import transportbench.train.Stepper;

/** Our side of a {@link Peer}'s conversation, with the commands of {@code peer.py}. */
final class OurPeer {
    private final Stepper stepper;
    private final long steps;
    private final double startSeconds;
    private long step;
    private Stepper.Losses losses = new Stepper.Losses(Double.NaN, Double.NaN);

    private OurPeer(Trial trial, String mode) {
        Torch.useThreads(trial.manifest().compute().threads());
        long start = System.nanoTime();
        stepper = mode.equals("streaming") ? trial.streaming() : trial.stepper();
        startSeconds = since(start);
        steps = (long) trial.manifest().protocol().epochs() * stepper.stepsPerEpoch();
    }

    public static void main(String[] arguments) throws IOException {
        OurPeer peer = new OurPeer(new Trial(Run.open(Path.of(arguments[0]))), arguments[1]);
        System.out.println(peer.stepper.learner().launching());
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            String[] words = line.split(" ");
            double number = Double.parseDouble(words[1]);
            System.out.println(
                    switch (words[0]) {
                        case "time" -> peer.time(number);
                        case "reach" -> peer.reach(number);
                        case "curve" -> peer.curve((int) number);
                        default -> throw new IllegalArgumentException(line);
                    });
        }
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private void step() {
        stepper.step(step++ % steps);
        if (step % stepper.stepsPerEpoch() == 0) {
            losses = stepper.endEpoch();
        }
    }

    private double time(double seconds) {
        long start = System.nanoTime();
        long first = step;
        do {
            step();
        } while (since(start) < seconds);
        stepper.learner().await();
        return since(start) / (step - first);
    }

    private double reach(double loss) {
        long start = System.nanoTime();
        while (step < steps && !(losses.training() <= loss)) {
            step();
        }
        return losses.training() <= loss ? startSeconds + since(start) : Double.NaN;
    }

    /** Each epoch's two losses. */
    private String curve(int epochs) {
        return IntStream.range(0, epochs)
                .mapToObj(epoch -> {
                    IntStream.range(0, stepper.stepsPerEpoch()).forEach(any -> step());
                    return losses.training() + " " + losses.validation();
                })
                .collect(Collectors.joining(" "));
    }
}
