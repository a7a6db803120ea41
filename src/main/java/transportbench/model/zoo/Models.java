package transportbench.model.zoo;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.EnumNames;
import transportbench.model.Baseline;
import transportbench.model.ModelType;
import transportbench.model.ModuleDescription;

/** The registry of models. */
public final class Models {
    public static final List<ModelType> ALL = List.of(
            new UNet(),
            new Fno(),
            new DeepOnet(),
            new Vit(),
            new Autoencoder(),
            new PointTransformer(),
            new Pyramid(),
            new Warp(),
            new Pod(),
            new MeanBaseline());

    private Models() {}

    public static ModelType named(String name) {
        return EnumNames.find("model", name, ALL, ModelType::name);
    }

    /** Returns whether the paper has a model of that name. */
    public static boolean inPaper(String name) {
        return ALL.stream().anyMatch(model -> model.name().equals(name) && model.inPaper());
    }

    /** Returns a model's title. A module keeps its name, and one that this release does not know is capitalised. */
    public static String title(String name) {
        return ALL.stream()
                .filter(model -> model.name().equals(name))
                .map(ModelType::title)
                .findFirst()
                .orElse(ModuleDescription.isName(name) ? name : StringUtils.capitalize(name));
    }

    /** Returns whether the model of that name is a baseline. */
    public static boolean isBaseline(String name) {
        return ALL.stream().anyMatch(model -> model.name().equals(name) && model instanceof Baseline);
    }
}
