package transportbench.study.demo;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import transportbench.base.Names;
import transportbench.io.Dataset;
import transportbench.model.Models;
import transportbench.train.DeviceChoice;
import transportbench.train.Plan;
import transportbench.train.Setting;
import transportbench.train.Settings;
import transportbench.train.Target;

/**
 * A training that a demo starts when a step first needs it. Its run joins the step's others.
 *
 * @param settings by the names of {@code train}'s options
 * @param epoch the snapshot that the step shows, or 0 for the latest weights
 */
public record Live(
        String model,
        Map<String, String> settings,
        @JsonSetter(nulls = Nulls.AS_EMPTY) int epoch) {
    /** How a step's text names the run. */
    public static final String NAME = "live";

    /** Refuses settings that are wrong on any machine. */
    public void check(Dataset dataset) {
        plan(dataset, any -> Target.cpu(null));
    }

    /** Steps with equal plans share a run. */
    public Plan plan(Dataset dataset, Function<DeviceChoice, Target> devices) {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        settings.forEach(
                (key, value) -> given.put(Names.find("setting", key, List.of(Setting.values()), Setting::key), value));
        return Plan.of(dataset, Models.named(model), new Settings(given), devices);
    }
}
