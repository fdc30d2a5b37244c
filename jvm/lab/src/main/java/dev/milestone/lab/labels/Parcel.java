package dev.milestone.lab.labels;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A task with its unit's preprocessed source, as bytes for another machine. Both ends must run the
 * same build, and nothing is stored in this form, so it carries no version.
 */
public final class Parcel {
  private static final ObjectInputFilter OURS =
      ObjectInputFilter.Config.createFilter("dev.milestone.**;java.lang.*;java.util.*;!*");

  private record Contents(
      String unit, Language language, List<String> flags, String source, LabelTask task)
      implements Serializable {}

  private Parcel() {}

  static byte[] pack(Unit unit, LabelTask task) throws IOException {
    List<String> command = new ArrayList<>(unit.command());
    // Headers ask for the level, through __OPTIMIZE_SIZE__.
    command.addAll(List.of(LabelTask.LEVEL, "-E"));
    String source = Subprocess.in(Path.of(".")).output(command);
    return write(new Contents(unit.id(), unit.language(), unit.flags(), source, task));
  }

  /** Runs a parcel's task on this machine, and packs what it observed. */
  public static byte[] answer(byte[] parcel) throws IOException {
    Contents contents = (Contents) read(parcel);
    List<Observation> observations = new ArrayList<>();
    try (Scratch scratch = Scratch.create()) {
      // Its first line gives clang the source's real name.
      Path file = scratch.path().resolve(contents.language() == Language.C ? "unit.i" : "unit.ii");
      Files.writeString(file, contents.source(), ISO_8859_1);
      List<String> command = new ArrayList<>(List.of(contents.language().clang()));
      command.addAll(contents.flags());
      // Without -undef, clang would expand a name such as `linux` that the source has undefined.
      command.addAll(List.of("-undef", "-x", "none", "-c", file.toString()));
      contents.task().run(contents.unit(), command, observations::add);
    }
    return write(observations.toArray(new Observation[0]));
  }

  static List<Observation> observations(byte[] answer) throws IOException {
    return List.of((Observation[]) read(answer));
  }

  private static byte[] write(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static Object read(byte[] bytes) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new GZIPInputStream(new ByteArrayInputStream(bytes)))) {
      in.setObjectInputFilter(OURS);
      return in.readObject();
    } catch (ClassNotFoundException otherBuild) {
      throw new IOException("a parcel is of another build of Milestone", otherBuild);
    }
  }
}
