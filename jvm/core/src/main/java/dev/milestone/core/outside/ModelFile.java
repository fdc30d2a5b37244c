package dev.milestone.core.outside;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options;
import dev.milestone.core.recording.Digest;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The file of a user's model. */
public record ModelFile(Role role, Path path) {
  private static final int MOST_MEGABYTES = 64;

  /** What a recorded plan keeps of the models that the options name, which must be at least one. */
  public static String digests(Options options) {
    List<String> digests = new ArrayList<>();
    for (Role role : Role.values()) {
      Path path = role == Role.SCORER ? options.scorerFile() : options.inliner();
      if (path != null) {
        digests.add(role.option() + "=" + Digest.of(new ModelFile(role, path).bytes()));
      }
    }
    return String.join(";", digests);
  }

  public byte[] bytes() {
    File file = path.toFile();
    if (!file.isFile()) {
      throw new MilestoneException(
          "the %s model %s %s; give %s= the absolute path of an ONNX file"
              .formatted(
                  role.option(),
                  path,
                  file.exists() ? "is not a file" : "is missing",
                  role.option()));
    }
    if (file.length() > (long) MOST_MEGABYTES << 20) {
      throw refusal("at most " + MOST_MEGABYTES + " MiB", file.length() + " bytes");
    }
    try (InputStream in = new FileInputStream(file)) {
      return in.readAllBytes();
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot read the " + role.option() + " model " + FileFault.describe(failure), failure);
    }
  }

  public MilestoneException refusal(String expected, String found) {
    return new MilestoneException(
        "the %s model %s is refused: expected %s, found %s; `milestone outside interface %s` shows what it must be"
            .formatted(
                role.option(), path, expected, found.replace('\n', ' ').strip(), role.option()));
  }
}
