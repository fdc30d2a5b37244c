package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The command as a process: its streams, its exit status, its completion and its doctor. */
class CommandTest extends Workbench {
  private static final String MILESTONE = "$DIST/bin/milestone ";
  private static final String IR = "clang-19 -O1 -S -emit-llvm $CALCULATOR -o a.ll; ";

  /** The launcher and its lists, in a tree that has no Java. */
  private static final String WITHOUT_JAVA =
      "mkdir -p t/bin t/lib/milestone/{contents,jars}; cp $DIST/bin/milestone t/bin;"
          + " cp -r $DIST/lib/milestone/sh t/lib/milestone; ";

  private static JsonObject json(Result result) {
    JsonObject json = JsonParser.parseString(result.output()).getAsJsonObject();
    assertEquals(1, json.get("version").getAsInt());
    return json;
  }

  @Test
  void noArgumentsGiveTheHelpAndTheVersionNamesItsLlvm() throws IOException {
    assertSays(sh(MILESTONE).output(), "Everyday commands", "Exit status");
    String version = sh(MILESTONE + "--version").output();
    assertTrue(version.matches("milestone \\d+\\.\\d+\\.\\d+\\S*\nfor LLVM 19\n"), version);
  }

  @Test
  void thePluginsPathNeedsNoJava() throws IOException {
    assertEquals(
        folder.toRealPath() + "/t/lib/libmilestone.so\n",
        sh(WITHOUT_JAVA + "t/bin/milestone --print-plugin").output());
    assertEquals(
        Installation.current().plugin().toRealPath() + "\n",
        sh(MILESTONE + "--print-plugin").output());
  }

  @Test
  void aClosedPipeIsQuietAndAFullDiskIsAnError() throws IOException {
    Result cut = sh(IR + MILESTONE + "graph a.ll | true");
    assertEquals("", cut.errors());
    Result full = attempt(MILESTONE + "graph a.ll >/dev/full");
    assertEquals(1, full.status());
    assertSays(full.errors(), "milestone: error: cannot write to standard output");
  }

  @Test
  void underJsonStandardOutputIsOneVersionedObject() throws IOException {
    Result scale =
        sh(MILESTONE + "bench scale --percent 1 --shapes usual --options effort=fast --json");
    assertEquals(1, json(scale).getAsJsonArray("results").size());
    assertSays(scale.errors(), "compiling");
    assertEquals(
        2,
        json(sh(MILESTONE + "subsequences --clusters 2 --json"))
            .getAsJsonObject("subsequences")
            .size());
  }

  @Test
  void bashCompletesCommandsOptionsAndValues() throws IOException {
    String script =
        """
        set +eu; unset IFS; source "$DIST"/share/bash-completion/completions/milestone
        compopt() { :; }
        for COMP_LINE in 'milestone doc' 'milestone bench sp' 'milestone tune --pare' 'milestone graph --format d'; do
          read -ra COMP_WORDS <<<"$COMP_LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMPREPLY=()
          $(complete -p milestone | sed 's/.*-F \\([^ ]*\\).*/\\1/'); echo "${COMPREPLY[*]}"
        done
        """;
    assertEquals("doctor\nspeed\n--pareto\ndot\n", sh(script).output());
  }

  @Test
  void theDoctorPassesThisBuildAndFailsAMisspeltOption() throws IOException {
    JsonObject healthy = json(sh(MILESTONE + "doctor --json"));
    assertTrue(healthy.get("works").getAsBoolean());
    assertSays(
        healthy.toString(), "is intact", "archive is valid", "a trial at -Oz measured", "energy");
    Result misspelt = attempt("MILESTONE_OPTIONS=efort=max " + MILESTONE + "doctor");
    assertEquals(1, misspelt.status());
    assertSays(misspelt.output(), "problem  MILESTONE_OPTIONS", "did you mean 'effort'?", "To do:");
  }

  @Test
  void theDoctorNamesAMissingFileWhenJavaCannotStart() throws IOException {
    Result result =
        attempt(
            WITHOUT_JAVA
                + "cd t; jar=lib/milestone/jars/a.jar; echo a >$jar;"
                + " sha256sum $jar >lib/milestone/contents/milestone.sha256; rm $jar; bin/milestone doctor --json");
    assertEquals(1, result.status());
    assertFalse(json(result).get("works").getAsBoolean());
    assertSays(result.output(), "jars/a.jar is missing", "install Milestone again");
  }
}
