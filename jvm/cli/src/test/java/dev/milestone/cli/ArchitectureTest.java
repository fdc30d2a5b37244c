package dev.milestone.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.milestone.core.Installation;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The boundaries of docs/architecture.md, checked on the jars that ship. */
class ArchitectureTest {
  private static JavaClasses product;

  @BeforeAll
  static void importTheJars() throws IOException {
    // Libraries are only ever matched by name, and reading them would take seconds.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    try (Stream<Path> files = Files.walk(Installation.current().home())) {
      product =
          new ClassFileImporter()
              .withImportOption(location -> location.contains("!/dev/milestone/"))
              .importLocations(
                  files
                      .filter(file -> file.getFileName().toString().matches("milestone-.*\\.jar"))
                      .map(file -> Location.of(URI.create("jar:" + file.toUri() + "!/")))
                      .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "core,''",
    "llvm,core",
    "inference,core",
    "plugin,core llvm inference",
    "lab,core llvm inference",
    "api,core inference lab",
    "training,core llvm inference lab",
    "spark,core lab",
    "cli,core llvm inference plugin lab api training"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String below) {
    // The cluster's jar is built only under -Pspark. ci/test gives that, and then no jar is a
    // failure.
    assumeTrue(!module.equals("spark") || Boolean.getBoolean("milestone.spark"));
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(module))
        .should()
        .dependOnClassesThat(
            describe(
                "are of another module than " + below,
                other ->
                    other.getName().startsWith("dev.milestone.")
                        && !List.of((module + " " + below).split(" ", -1))
                            .contains(other.getName().split("\\.", -1)[2])))
        .check(product);
  }

  @ParameterizedTest
  @CsvSource({
    "org.bytedeco..,llvm",
    "ai.onnxruntime..,inference",
    "ai.djl..,training",
    "picocli..,cli",
    "java.sql..,lab.database lab.labels lab.learn lab.trials",
    "org.sqlite..,lab.database",
    "org.apache.spark..,spark"
  })
  void aLibraryStaysWhereItIsWrapped(String library, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packagesOf(users))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(product);
  }

  @Test
  void theStoresReadRowsAndLeaveConnectionsToTheDatabase() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packagesOf("lab.database"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.sql\\.(?!ResultSet$|SQLException$).*")
        .check(product);
  }

  @Test
  void onlyTheModuleThatWrapsLlvmHasNativeMethods() {
    noMethods()
        .that()
        .areDeclaredInClassesThat()
        .resideOutsideOfPackages(packagesOf("llvm"))
        .should()
        .haveModifier(JavaModifier.NATIVE)
        .check(product);
  }

  @Test
  void nothingInACompileStartsAProcessOrOpensASocket() {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf("core llvm inference plugin"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.lang\\.Process(Builder)?|.*Socket.*|.*Datagram.*|javax?\\.net\\.(?!UR[IL]$).*")
        .orShould()
        .callMethodWhere(
            describe(
                "runs a command or opens a URL",
                call ->
                    call.getTarget()
                        .getFullName()
                        .matches("java\\.(lang\\.Runtime\\.exec|net\\.URL\\.(open|getContent)).*")))
        .check(product);
  }

  @Test
  void aClassIsNamedForWhatItIs() {
    noClasses().should().haveNameMatching(".*(Util|Helper|Manager)s?").check(product);
  }

  @Test
  void onlyTheHandlesOfTheProcessAreStaticAndMutable() {
    fields()
        .that()
        .areStatic()
        .and()
        .doNotHaveFullName("dev.milestone.llvm.ir.LlvmLibraries.loaded")
        .and()
        .doNotHaveFullName("dev.milestone.inference.OnnxLibraries.environment")
        .should()
        .beFinal()
        .andShould()
        .notHaveRawType(
            describe(
                "of a counter or a cache",
                type ->
                    type.getName().matches("java\\.(util\\.concurrent\\..*|lang\\.ThreadLocal)")))
        .check(product);
  }

  @Test
  void packagesHaveNoCycle() {
    slices().matching("dev.milestone.(**)").should().beFreeOfCycles().check(product);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lab.system", "lab.format"})
  void theLabsPlumbingUsesNothingElseInTheLab(String plumbing) {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(plumbing))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(packagesOf("lab"))
                .and(resideOutsideOfPackages(packagesOf(plumbing))))
        .check(product);
  }

  @Test
  void theApiShowsNoTypeOfTheEngineButItsPlainValues() {
    Set<String> shown = new TreeSet<>();
    for (JavaClass type : product.getPackage("dev.milestone.api").getClasses()) {
      for (JavaMember member : type.getMembers()) {
        if (type.getModifiers().contains(JavaModifier.PUBLIC)
            && member.getModifiers().contains(JavaModifier.PUBLIC)) {
          member.getAllInvolvedRawTypes().stream()
              .filter(used -> used.getName().matches("(?!java\\.|dev\\.milestone\\.api).*\\..*"))
              .forEach(used -> shown.add(used.getSimpleName()));
        }
      }
    }
    assertEquals(Set.of("Cdfg", "Forecast", "FunctionState", "Plan"), shown);
  }

  private static String[] packagesOf(String modules) {
    return Stream.of(modules.split(" ", -1))
        .map(module -> "dev.milestone." + module + "..")
        .toArray(String[]::new);
  }
}
