package transportbench.model;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.Names;

/** The registry of models. */
public final class Models {
    public static final List<Model> ALL = List.of(
            new UNet(),
            new Fno(),
            new DeepOnet(),
            new Vit(),
            new Autoencoder(),
            new PointTransformer(),
            new Pyramid(),
            new Pod(),
            new Mean());

    private Models() {}

    public static Model named(String name) {
        return Names.find("model", name, ALL, Model::name);
    }

    /** The title of a model that a run names, which this release may not know. */
    public static String title(String name) {
        return ALL.stream()
                .filter(model -> model.name().equals(name))
                .map(Model::title)
                .findFirst()
                .orElse(StringUtils.capitalize(name));
    }
}
