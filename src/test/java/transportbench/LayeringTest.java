package transportbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final List<String> LAYERS = List.of(
            "base",
            "field",
            "solver",
            "task",
            "io",
            "analysis",
            "tensor",
            "model",
            "train",
            "job",
            "study",
            "plot",
            "benchmark",
            "cli",
            "ui");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("transportbench");

    private static String layer(String name) {
        return "transportbench." + name + "..";
    }

    @Test
    void everyPackageIsALayer() {
        assertThat(CLASSES.stream()
                        .map(each -> each.getPackageName().split("\\."))
                        .filter(parts -> parts.length > 1)
                        .map(parts -> parts[1]))
                .hasSameElementsAs(LAYERS);
    }

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        for (int k = 0; k < LAYERS.size() - 1; k++) {
            String[] below =
                    LAYERS.stream().skip(k + 1).map(LayeringTest::layer).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(layer(LAYERS.get(k)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(below)
                    .check(CLASSES);
        }
        noClasses()
                .that()
                .resideInAPackage(layer("ui"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(layer("cli"))
                .check(CLASSES);
    }

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage(layer("ui"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void onlyTensorUsesDjl() {
        noClasses()
                .that()
                .resideOutsideOfPackage(layer("tensor"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("ai.djl..")
                .check(CLASSES);
    }

    @Test
    void theEngineStartsOnlyBehindTheSwitchesThatKeepItOffline() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Torch")
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("ai.djl.engine.Engine")
                .check(CLASSES);
    }

    @Test
    void solversTouchNoFiles() {
        noClasses()
                .that()
                .resideInAPackage(layer("solver"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio.file..")
                .check(CLASSES);
    }

    @Test
    void onlyTheFetcherOpensConnections() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Fetcher")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*(Connection|Socket|Address))")
                .check(CLASSES);
    }
}
