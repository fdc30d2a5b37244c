package dev.milestone.cli.doctor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.core.Installation;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each check against a machine that is broken in one way. */
class DoctorTest {
  private final Installation built = Installation.current();

  @TempDir Path folder;

  private String sh(String script) throws IOException {
    return Subprocess.in(folder)
        .with(
            Map.of(
                "DIST",
                built.home().toString(),
                "ROOT",
                System.getProperty("milestone.root"),
                "MILESTONE_OPTIONS",
                ""))
        .output(List.of("bash", "-euc", "IFS=; " + script));
  }

  private void program(String name, String script) throws IOException {
    assertTrue(
        Files.writeString(folder.resolve(name), "#!/bin/bash\n" + script)
            .toFile()
            .setExecutable(true));
  }

  /** The test's folder comes first in its PATH. */
  private Environment with(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    all.putIfAbsent("PATH", folder + ":/usr/bin:/bin");
    return new Environment(all);
  }

  private Finding compilers(String subject, Map<String, String> variables) throws IOException {
    return new CompilerCheck(built, with(variables), folder)
        .run().stream()
            .filter(finding -> finding.subject().equals(subject))
            .findFirst()
            .orElseThrow();
  }

  private static void assertFinds(Level level, Finding finding, String... parts) {
    assertEquals(level, finding.level(), finding.toText());
    for (String part : parts) {
      assertTrue(finding.toText().contains(part), finding.toText());
    }
  }

  @Test
  void withoutAnyClangTheRemedyIsToInstallIt() throws IOException {
    assertFinds(
        Level.PROBLEM,
        compilers("clang-19", Map.of("PATH", folder.toString())),
        "not found",
        "apt-get install clang-19");
  }

  @Test
  void anOlderClangBesideTheRightOneIsAWarning() throws IOException {
    program("clang", "echo Debian clang version 14.0.6");
    assertFinds(Level.WARNING, compilers("clang", Map.of()), "14.0.6", "CC=milestone-cc");
  }

  @Test
  void aClangThatLinksLlvmStaticallyIsNamedAsSuch() throws IOException {
    sh("clang-19 $ROOT/test-programs/hosts/static_host.c -o host");
    program(
        "clang-19",
        "[[ $1 == --version ]] && echo clang version 19.1.7 && exit\nplugin=${!#}; exec \"${0%/*}/host\" \"${plugin#*=}\"");
    assertFinds(
        Level.PROBLEM,
        compilers("clang-19", Map.of("PATH", folder.toString())),
        "links LLVM statically");
  }

  @Test
  void aCrashIsToldByItsErrorAndNotByALineOfItsStack() throws IOException {
    program(
        "clang-19",
        "[[ $1 == --version ]] && echo clang version 19.1.7 && exit\n"
            + "printf '#9 dl-error-skeleton.c\\nerror: exit code 135\\n' >&2; exit 1");
    assertFinds(
        Level.PROBLEM, compilers("clang-19", Map.of("PATH", folder.toString())), "exit code 135");
  }

  @Test
  void aWrapperThatDropsThePluginIsCaught() throws IOException {
    program("clang-19", "exec /usr/bin/clang-19 \"${@/-fpass-plugin=*/-Oz}\"");
    assertFinds(
        Level.PROBLEM,
        compilers("clang-19", Map.of("PATH", folder.toString())),
        "came out as stock");
  }

  @Test
  void aTruncatedPlanInTheOptionsIsAProblem() throws IOException {
    Path plan = Files.writeString(folder.resolve("plan.json"), "{\"version\": 1, \"modu");
    assertFinds(
        Level.PROBLEM,
        compilers("MILESTONE_OPTIONS", Map.of("MILESTONE_OPTIONS", "plan=" + plan)),
        "is truncated");
  }

  @Test
  void theTrialRecordsNothingInTheUsersFolder() throws IOException {
    Path plans = folder.resolve("mine");
    assertFinds(
        Level.OK, compilers("MILESTONE_OPTIONS", Map.of("MILESTONE_OPTIONS", "record=" + plans)));
    assertFalse(Files.exists(plans));
  }

  @Test
  void aMissingFileAndADamagedOneAreBothNamed() throws IOException {
    sh(
        "mkdir -p lib/milestone/contents; echo a >a; echo b >b; sha256sum a b >lib/milestone/contents/milestone.sha256");
    assertFinds(Level.OK, InstallCheck.contents(new Installation(folder)).get(0));
    sh("rm a; echo c >b");
    assertFinds(
        Level.PROBLEM,
        InstallCheck.contents(new Installation(folder)).get(0),
        "a is missing",
        "b is damaged");
  }

  @Test
  void aJarWithAnotherTimeSpoilsTheArchive() throws IOException {
    sh("mkdir lib; cp -rs $DIST/lib/milestone lib");
    assertFinds(Level.OK, InstallCheck.archive(new Installation(folder)));
    sh(
        "jar=lib/milestone/jars/milestone-plugin.jar; rm $jar; cp $DIST/$jar $jar; touch -d 2001-01-01 $jar");
    assertFinds(
        Level.WARNING, InstallCheck.archive(new Installation(folder)), "starts slowly", "cp -a");
    sh("rm -r lib"); // JUnit would warn of each link.
  }

  @Test
  void ccacheBeforeAPlainClangNeedsTheCurrentKey() throws IOException {
    sh("ln -s /usr/bin/ccache clang-19");
    assertFinds(
        Level.WARNING, ToolCheck.ccache(built, with(Map.of())).get(0), "milestone cache-key");
    String key = sh("$DIST/bin/milestone cache-key");
    assertFinds(Level.OK, ToolCheck.ccache(built, with(Map.of("CCACHE_NAMESPACE", key))).get(0));
    assertFinds(
        Level.WARNING,
        ToolCheck.ccache(
                built, with(Map.of("CCACHE_NAMESPACE", key, "MILESTONE_OPTIONS", "effort=max")))
            .get(0));
    assertEquals(List.of(), ToolCheck.ccache(built, with(Map.of("CC", "ccache milestone-cc"))));
  }

  @Test
  void aMissingLinkerNamesItsPackage() {
    assertFinds(
        Level.WARNING,
        ToolCheck.tools(built, with(Map.of("PATH", folder.toString()))).get(0),
        "apt-get install lld-19");
  }

  @Test
  void energyIsMeasuredOnlyIfRaplIsReadableAndRises() throws IOException {
    assertFinds(Level.NOTE, EnergyCheck.of(folder), "modelled", "--energy-command");
    // A counter that is a folder cannot be read even by root, who may be running this.
    sh(
        "mkdir -p intel-rapl:0/energy_uj; cd intel-rapl:0; echo package-0 >name; echo 999999999999 >max_energy_range_uj");
    assertFinds(Level.NOTE, EnergyCheck.of(folder), "modelled", "sudo chmod a+r");
    sh("cd intel-rapl:0; rmdir energy_uj; echo 1 >energy_uj");
    assertFinds(Level.NOTE, EnergyCheck.of(folder), "stand still");
    Path domain = folder.resolve("intel-rapl:0");
    CompletableFuture<Finding> finding =
        CompletableFuture.supplyAsync(() -> EnergyCheck.of(folder));
    for (long reading = 2; !finding.isDone(); reading++) {
      Path next = Files.writeString(domain.resolve("next"), reading + "\n");
      Files.move(next, domain.resolve("energy_uj"), StandardCopyOption.ATOMIC_MOVE);
    }
    assertFinds(Level.OK, finding.join(), "measured by RAPL");
  }
}
