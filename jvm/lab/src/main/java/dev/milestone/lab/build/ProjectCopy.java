package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A scratch copy of the user's folder, whose links and build files lead into the copy. It holds the
 * folder's lock, so the next run there removes whatever a kill leaves.
 */
public final class ProjectCopy implements AutoCloseable {
  static final String OUTSIDE =
      ", which is outside the copy; let it use paths within the folder, or tune from a folder that holds them all";

  private static final long MOST_BYTES = 2L << 30;
  private static final int MOST_FILES = 200_000;
  private static final long MOST_TEXT_BYTES = 64L << 20;
  private static final int LINKED_DEPTH = 3;

  /** These keep their bytes, so that the copy's program is the user's. */
  private static final String[] SOURCES = {
    "c", "cc", "cpp", "cxx", "c++", "C", "h", "hh", "hpp", "hxx", "inc", "inl", "s", "S"
  };

  private final Path original;
  private final StateFolder state;
  private final Path folder;
  private final List<String> names = new ArrayList<>();
  private final List<Path> linkedOutside = new ArrayList<>();
  private final Thread onSignal = new Thread(this::removeOnSignal);
  private final FileTime made;
  private boolean isClosed;

  private ProjectCopy(Path original, StateFolder state) throws IOException {
    this.original = original;
    this.state = state;
    // Under its whole path, so that a plan beside or above it names the sources alike.
    folder = Path.of(state.scratch() + "/copy" + original);
    names.add(original.toString());
    // A configured build knows the folder by the name that the user's shell has for it.
    Path logical = Path.of(System.getenv().getOrDefault("PWD", ""));
    if (logical.isAbsolute() && Files.exists(logical) && Files.isSameFile(logical, original)) {
      names.add(logical.toString());
    }
    made = FirstBuild.nextTick(state);
  }

  public static ProjectCopy of(Path project, Toolchain toolchain) throws IOException {
    Path original = project.toRealPath();
    List<Path> entries = entries(original);
    ProjectCopy copy = new ProjectCopy(original, StateFolder.lock(original, toolchain));
    Runtime.getRuntime().addShutdownHook(copy.onSignal);
    try {
      for (Path entry : entries) {
        copy.add(entry);
      }
      return copy;
    } catch (IOException | RuntimeException failure) {
      copy.close();
      throw failure;
    }
  }

  public Path folder() {
    return folder;
  }

  /** A place outside the copy for a file that is to go with it. */
  public Path beside(String name) {
    return state.scratch().resolve(name);
  }

  /** What stands for an absolute path of the user's, be it outside the project. */
  public Path placeOf(Path file) {
    return folder.resolve(original.relativize(file)).normalize();
  }

  /** The reverse of {@link #placeOf}. */
  public Path originOf(Path place) {
    return original.resolve(folder.relativize(place)).normalize();
  }

  /** A command or a path, naming the copy wherever it named the project. */
  public String relocated(String text) {
    return relocated(text, name -> name);
  }

  private String relocated(String text, UnaryOperator<String> encoding) {
    if (names.stream().map(encoding).noneMatch(text::contains)) {
      return text;
    }
    String any = names.stream().map(encoding).map(Pattern::quote).collect(Collectors.joining("|"));
    // A whole path, which may follow a flag such as -I, and does not lead out again.
    return text.replaceAll(
        "(?:(?<![\\w./])|(?<=-[A-Za-z]))(?:" + any + ")(?![\\w.+-]|/\\.\\./)",
        Matcher.quoteReplacement(encoding.apply(folder.toString())));
  }

  /** Stops unless a build of the copy left the user's sources, objects and programs alone. */
  public void requireConfined(UserBuild build) throws IOException {
    for (Step step : build.steps().all()) {
      for (Path output : step.outputs()) {
        if (!(Files.exists(output) ? output.toRealPath() : output).startsWith(folder)) {
          throw escapes("writes " + output);
        }
      }
    }
    for (Path source : build.definitions().keySet()) {
      if (source.startsWith(original) && !source.startsWith(folder)) {
        throw escapes("compiles " + source);
      }
    }
    List<Path> files = new ArrayList<>(Tree.files(original, Integer.MAX_VALUE));
    for (Path outside : linkedOutside) {
      files.addAll(Tree.files(outside, LINKED_DEPTH));
    }
    for (Path file : files) {
      if (Files.exists(file)
          && Stamp.changeTime(file).compareTo(made) >= 0
          && (Tree.isImage(file) || Tree.isLinkInput(file))) {
        throw escapes("seems to write " + file);
      }
    }
  }

  private MilestoneException escapes(String deed) {
    return new MilestoneException(
        "rewrites are built in a scratch copy of %s, but there the build %s%s"
            .formatted(original, deed, OUTSIDE));
  }

  /** Each folder comes before what it holds. */
  private static List<Path> entries(Path root) throws IOException {
    List<Path> entries = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          private long bytes;

          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return StateFolder.isOne(path)
                ? FileVisitResult.SKIP_SUBTREE
                : visitFile(path, attributes);
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            entries.add(path);
            bytes += attributes.size();
            if (bytes > MOST_BYTES || entries.size() > MOST_FILES) {
              throw new MilestoneException(
                  "%s is too large to copy for --rewriter, which takes at most %d GiB and %d files; move large data out and link to it"
                      .formatted(root, MOST_BYTES >> 30, MOST_FILES));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
    return entries;
  }

  private void add(Path entry) throws IOException {
    Path place = placeOf(entry);
    if (Files.isSymbolicLink(entry)) {
      Path named = entry.resolveSibling(Files.readSymbolicLink(entry));
      Path target =
          Files.exists(named)
              ? named.toRealPath()
              : Step.located(requireNonNull(entry.getParent()), named.toString());
      if (!target.startsWith(original)) {
        linkedOutside.add(target);
      }
      Files.createSymbolicLink(place, target.startsWith(original) ? placeOf(target) : target);
    } else if (Files.isDirectory(entry)) {
      Files.createDirectories(place);
    } else if (Files.isRegularFile(entry, NOFOLLOW_LINKS) && Files.isReadable(entry)) {
      Files.copy(entry, place, StandardCopyOption.COPY_ATTRIBUTES);
      if (!Tree.hasEnding(entry, SOURCES) && Files.size(place) <= MOST_TEXT_BYTES) {
        String text = Files.readString(place, ISO_8859_1);
        String moved =
            text.contains("\0")
                ? text
                : relocated(text, name -> new String(name.getBytes(UTF_8), ISO_8859_1));
        if (!moved.equals(text)) {
          write(place, moved);
        }
      }
      // To the nanosecond, or a build would take a file for older than its source.
      Files.setLastModifiedTime(place, Files.getLastModifiedTime(entry));
    }
  }

  /** Replaces a file of the copy, even a read-only one. The text has a char for each byte. */
  public void write(Path place, String text) throws IOException {
    if (!place.toRealPath().startsWith(folder)) {
      throw escapes("has turned " + place + " into a link to " + place.toRealPath());
    }
    Path draft = Files.writeString(Path.of(place + Tree.DRAFT), text, ISO_8859_1);
    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(place));
    Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
  }

  /** What the builds in the copy kept goes with it. */
  private void remove() throws IOException {
    try (state) {
      Scratch.remove(StateFolder.pathOf(folder));
    }
  }

  private void removeOnSignal() {
    try {
      remove();
    } catch (IOException | UncheckedIOException stillInUse) {
      // The next run in this folder removes the rest.
    }
  }

  @Override
  public void close() throws IOException {
    // By a second call, the lock and its scratch folder may be another run's.
    if (isClosed) {
      return;
    }
    isClosed = true;
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
      remove();
    } catch (IllegalStateException exiting) {
      // The hook is at work.
    }
  }
}
