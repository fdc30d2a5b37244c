package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.Origin;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What a compile reads, and who compiles it.
 *
 * @param compiler as in "gcc 12.2.0 (x86_64-linux-gnu)"
 * @param code a digest of the source after the preprocessor, so comments play no part
 */
record Preprocessed(String compiler, String code) {
  private static final String VERSION = " version ";

  /** Not through Subprocess, whose temporary files would cost each replayed file 30 ms. */
  static Preprocessed of(Cc1 cc1, File folder, Map<String, String> environment) throws IOException {
    List<String> command = cc1.withoutOutputs();
    command.removeAll(List.of("-v", "-H"));
    command.addAll(List.of("-E", "-P", "-w", "-g0", "-fmax-errors=1", "-version"));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder);
    builder.environment().putAll(environment);
    builder.environment().putAll(Map.of("LC_ALL", "C", "SOURCE_DATE_EPOCH", "0"));
    Process process = builder.start();
    process.getOutputStream().close();
    String code = Digest.of(process.getInputStream().readAllBytes());
    String banner = new String(process.getErrorStream().readAllBytes(), UTF_8).split("\n", 2)[0];
    int version = banner.lastIndexOf(VERSION);
    return new Preprocessed(
        version < 0 ? "gcc" : "gcc " + banner.substring(version + VERSION.length()), code);
  }

  /** A digest of all that the recipe's object depends on. */
  String seal(Origin origin, Recipe recipe) {
    return Digest.of(String.join("\n", compiler, code, origin.flags(), recipe.toString()));
  }
}
