package transportbench.cli;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.cli.options.OutputFileArguments;
import transportbench.field.levels.VibrationalLevels;
import transportbench.io.Csv;
import transportbench.task.builtin.NitrogenBath;

@Command(
        name = "relax",
        description = "Relax the state-to-state nitrogen in a heat bath, and write its levels over time as CSV.")
final class RelaxCommand extends Subcommand {
    @Option(names = "--t", required = true, paramLabel = "K", description = "The bath's temperature, 200 to 20000.")
    private double temperature;

    @Option(names = "--rho", required = true, paramLabel = "KG_M3", description = "The density, 1e-6 to 10.")
    private double density;

    @Option(
            names = "--t-vib",
            required = true,
            paramLabel = "K",
            description = "The vibrational temperature at the start, 25 to 20000.")
    private double vibrationalTemperature;

    @Option(
            names = "--atoms",
            paramLabel = "FRACTION",
            description = "The mass fraction of atoms at the start. Default: 0.")
    private double atoms;

    @Option(names = "--no-vv", description = "Leave out the V-V exchange.")
    private boolean noExchange;

    @Option(
            names = "--times",
            required = true,
            paramLabel = "LIST",
            description = "The times in seconds, with commas between. Each gets a row.")
    private String times = "";

    @Mixin
    private OutputFileArguments output;

    @Override
    public Integer call() {
        EnumNames.byExtension(output.file(), List.of("csv"), extension -> extension);
        List<NitrogenBath.State> states = new NitrogenBath(
                        temperature, density, vibrationalTemperature, atoms, !noExchange)
                .relax(Numbers.parseList("times", times));
        List<String> header = Stream.concat(
                        Stream.of("time", "e_vib", "atoms"),
                        IntStream.range(0, VibrationalLevels.COUNT).mapToObj(level -> "n" + level))
                .toList();
        String table = Csv.table(header, states.stream().map(RelaxCommand::row));
        out().printf(
                        "%s: %s%n",
                        output.write(file -> Files.writeString(file, table)),
                        Numbers.countWithNoun(states.size(), "time"));
        return 0;
    }

    private static List<String> row(NitrogenBath.State state) {
        return DoubleStream.concat(
                        DoubleStream.of(state.time(), state.vibrationalEnergy(), state.atoms()),
                        Arrays.stream(state.shares()))
                .mapToObj(Csv::number)
                .toList();
    }
}
