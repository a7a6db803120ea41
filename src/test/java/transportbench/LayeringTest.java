package transportbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** Each package may use only those before it, which rules out a cycle at any depth. */
    private static final List<String> PACKAGES =
            Stream.of("""
            base field.mesh field.levels field resampling solver.dvm solver.dsmc solver.hypersonic.mesh solver.hypersonic.gas
            solver.hypersonic.flux solver.hypersonic.linear solver.hypersonic
            task task.scaling task.imported task.builtin io format.decode format.mesh format.vtk format.tecplot format
            dataset importer.source importer distribution
            analysis analysis.inspect analysis.loads tensor.device tensor.graph tensor.runtime tensor.onnx
            model model.warp model.zoo model.inference model.uncertainty run.config run train job.process job.gpu job job.batch workspace refine
            evaluation.loads evaluation evaluation.scorecard sweep runtable compare.view compare demo
            plot.core plot.grid plot.field plot.cases plot.velocity plot.runs plot.page plot.journal.text plot.journal
            benchmark benchmark.report benchmark.runner
            cli.options cli.loop cli ui.common ui.workspace ui.forms ui.jobs ui.compare ui.sidepanel ui.cases
            ui.leaderboard ui.scorecard ui.runs ui.export ui.demo ui""".split("\\s+")).map(name -> "transportbench." + name).toList();

    private static final int MOST_CLASSES = 25;
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("transportbench");

    private static String layer(String name) {
        return "transportbench." + name + "..";
    }

    private static Stream<JavaClass> topLevelClasses() {
        return CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .filter(type -> !type.getSimpleName().equals("package-info"));
    }

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        assertThat(topLevelClasses().map(JavaClass::getPackageName).filter(name -> !name.equals("transportbench")))
                .hasSameElementsAs(PACKAGES);
    }

    @Test
    void everyPackageIsSmallAndDescribed() {
        assertThat(topLevelClasses().collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .allSatisfy((name, classes) -> {
                    assertThat(classes).as(name).isLessThanOrEqualTo(MOST_CLASSES);
                    assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                            .content()
                            .contains("/**", "@NullMarked");
                });
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(topLevelClasses().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> rank(use.getTargetClass()) > rank(use.getOriginClass()))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    /** The root package, which holds the entry point, comes last. Libraries come before everything. */
    private static int rank(JavaClass type) {
        return type.getPackageName().equals("transportbench")
                ? PACKAGES.size()
                : PACKAGES.indexOf(type.getPackageName());
    }

    @Test
    void theFamiliesOfPackagesFormNoCycleEither() {
        slices().matching("transportbench.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theWindowDoesNotUseTheCommandLine() {
        noClasses()
                .that()
                .resideInAPackage(layer("ui"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(layer("cli"))
                .check(CLASSES);
    }

    @Test
    void onlyTheBuiltInTasksUseTheSolvers() {
        noClasses()
                .that()
                .resideOutsideOfPackages(layer("solver"), layer("task.builtin"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(layer("solver"))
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
    void onlyTheTensorRuntimeUsesDjl() {
        noClasses()
                .that()
                .resideOutsideOfPackage(layer("tensor.runtime"))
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
    void onlyTheDownloadWorkerOpensConnections() {
        noClasses()
                .that()
                .doNotHaveSimpleName("DownloadWorker")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*(Connection|Socket|Address))")
                .check(CLASSES);
    }
}
