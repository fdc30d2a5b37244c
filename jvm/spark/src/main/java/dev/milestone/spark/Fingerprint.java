package dev.milestone.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What labels depend on besides their task: clang's version, and the code that measures. */
record Fingerprint(Map<String, String> parts) implements Serializable {
  private static final String CLANG = "clang-19";
  private static final String MISSING = "missing";

  private static final List<String> FILES =
      List.of(
          "jars/milestone-core.jar",
          "jars/milestone-llvm.jar",
          "jars/milestone-inference.jar",
          "jars/milestone-lab.jar",
          "libmilestone-engine.so",
          "libmilestone-lab.so");

  static Fingerprint of(Path home) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(CLANG, clangVersion());
    for (String file : FILES) {
      parts.put("lib/milestone/" + file, checksum(home.resolve("lib/milestone/" + file)));
    }
    return new Fingerprint(parts);
  }

  /** The first part that differs, in words. */
  @Nullable String differenceFrom(Fingerprint driver) {
    for (Map.Entry<String, String> part : parts.entrySet()) {
      String expected = driver.parts.get(part.getKey());
      if (!part.getValue().equals(expected)) {
        return "its %s is %s, and the driver's is %s"
            .formatted(part.getKey(), part.getValue(), expected);
      }
    }
    return null;
  }

  private static String clangVersion() {
    try {
      Process clang = new ProcessBuilder(CLANG, "--version").redirectErrorStream(true).start();
      String text = new String(clang.getInputStream().readAllBytes(), UTF_8);
      return text.lines().findFirst().orElse(MISSING);
    } catch (IOException absent) {
      return MISSING;
    }
  }

  private static String checksum(Path file) {
    try {
      CRC32 crc = new CRC32();
      crc.update(Files.readAllBytes(file));
      return "build %08x".formatted(crc.getValue());
    } catch (IOException absent) {
      return MISSING;
    }
  }
}
