package transportbench.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import transportbench.train.Setting;
import transportbench.train.Settings;

/** Training {@link Setting}s as options of a command. */
final class SettingOptions {
    private SettingOptions() {}

    static CommandSpec addTo(CommandSpec command, List<Setting> settings) {
        for (Setting setting : settings) {
            command.addOption(OptionSpec.builder("--" + setting.key())
                    .description(setting.help().replace("%", "%%"))
                    .type(setting.kind() == Setting.Kind.SWITCH ? boolean.class : String.class)
                    .negatable(setting == Setting.CURRICULUM)
                    .paramLabel(
                            setting.choices().isEmpty() ? setting.kind().name() : String.join("|", setting.choices()))
                    .build());
        }
        return command;
    }

    static Settings read(CommandSpec command) {
        Settings settings = Settings.NONE;
        for (Setting setting : Setting.values()) {
            OptionSpec option = command.commandLine().getParseResult().matchedOption(setting.key());
            if (option != null) {
                settings = settings.with(setting, option.getValue());
            }
        }
        return settings;
    }
}
