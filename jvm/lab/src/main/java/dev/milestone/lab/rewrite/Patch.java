package dev.milestone.lab.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.build.ProjectCopy;
import dev.milestone.lab.system.Subprocess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** The edits of a copy as a unified diff, for {@code git apply} or {@code patch -p1}. */
final class Patch {
  private Patch() {}

  /**
   * Writes under the first free name, and returns it.
   *
   * @param originals the earlier text of each edited file, by its name
   */
  static Path write(ProjectCopy copy, Map<String, String> originals, Path file) throws IOException {
    ByteArrayOutputStream patch = new ByteArrayOutputStream();
    for (Map.Entry<String, String> each : originals.entrySet()) {
      String name = each.getKey();
      Path before = Files.writeString(copy.beside("before"), each.getValue(), ISO_8859_1);
      Subprocess.Result diff =
          Subprocess.in(copy.folder())
              .with(Map.of("LC_ALL", "C"))
              .run(List.of("diff", "-au", before.toString(), "./" + name));
      if (diff.status() > 1) {
        throw new MilestoneException("cannot make a patch of " + name + ": " + diff.errors());
      }
      if (diff.status() == 1) {
        // The tab ends a name with spaces in it.
        patch.writeBytes(("--- a/" + name + "\t\n+++ b/" + name + "\t\n").getBytes(UTF_8));
        patch.writeBytes(diff.output().split("\n", 3)[2].getBytes(ISO_8859_1));
      }
    }
    String name = file.getFileName().toString();
    for (int number = 1; ; number++) {
      String numbered = name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$1");
      try {
        return Files.write(
            number == 1 ? file : file.resolveSibling(numbered),
            patch.toByteArray(),
            StandardOpenOption.CREATE_NEW);
      } catch (FileAlreadyExistsException taken) {
        // Even an earlier patch may be the only record of a rewrite.
      }
    }
  }
}
