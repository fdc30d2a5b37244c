package dev.milestone.lab.build;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.AtomicFile;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.UserCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Our files for one folder of the user's, kept outside it. Its lock lets one tuner in at a time,
 * and dies with that tuner. Only the list of the build's outputs outlasts a run.
 */
final class StateFolder implements AutoCloseable {
  private static final String NAME = "milestone-builds";
  private static final String HEADING = "outputs, version 1";

  private final Path path;
  private final Path folder;
  private final FileChannel lock;
  private final Toolchain toolchain;
  private int folders;

  private StateFolder(Path path, Path folder, FileChannel lock, Toolchain toolchain) {
    this.toolchain = toolchain;
    this.path = path;
    this.folder = folder;
    this.lock = lock;
  }

  static StateFolder lock(Path folder, Toolchain toolchain) throws IOException {
    Path path = Files.createDirectories(pathOf(folder));
    FileChannel lock =
        FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!takes(lock)) {
      lock.close();
      throw new MilestoneException(
          "another `milestone tune` is building in "
              + folder
              + "; wait for it to end, or tune a copy of the folder");
    }
    StateFolder state = new StateFolder(path, folder, lock, toolchain);
    Files.deleteIfExists(path.resolve("folder"));
    Files.createSymbolicLink(path.resolve("folder"), folder);
    removeOrphans();
    Scratch.remove(state.scratch());
    Files.createDirectory(
        state.scratch(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return state;
  }

  static Path pathOf(Path folder) {
    return root().resolve(Stamp.digest(folder.toString()));
  }

  /** Removes what killed runs left for folders that are there no more. */
  private static void removeOrphans() throws IOException {
    try (Stream<Path> states = Files.list(root())) {
      for (Path state : states.toList()) {
        if (Files.isSymbolicLink(state.resolve("folder"))
            && Files.notExists(state.resolve("folder"))) {
          try (FileChannel lock =
              FileChannel.open(state.resolve("lock"), StandardOpenOption.WRITE)) {
            if (takes(lock)) {
              Scratch.remove(state);
            }
          } catch (IOException | UncheckedIOException removedByAnotherRun) {
            // It is gone either way.
          }
        }
      }
    }
  }

  static boolean isOne(Path folder) {
    return folder.endsWith(NAME);
  }

  private static boolean takes(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException inThisProcess) {
      return false;
    }
  }

  private static Path root() {

    try {
      return Files.createDirectories(UserCache.folder().resolve(NAME)).toRealPath();
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot keep the trials' files in "
              + FileFault.describe(failure)
              + "; set XDG_CACHE_HOME to a folder that you can write",
          failure);
    }
  }

  /** The compiler of the run that holds the lock. */
  Toolchain toolchain() {
    return toolchain;
  }

  /** Where a build's objects and programs must lie: in its folder if that is a copy of ours. */
  Path bounds() {
    return folder.startsWith(root()) ? folder : Path.of("/");
  }

  Path scratch() {
    return path.resolve("scratch");
  }

  Path newFolder() throws IOException {
    return Files.createDirectory(scratch().resolve(Integer.toString(folders++)));
  }

  /** What the last run here saw the build make, which may lie outside the user's folder. */
  List<Path> earlierOutputs() throws IOException {
    Path file = path.resolve("outputs");
    List<String> lines = Files.exists(file) ? List.of(Step.text(file).split("\0", 0)) : List.of();
    return lines.indexOf(HEADING) == 0 ? lines.stream().skip(1).map(Path::of).toList() : List.of();
  }

  void rememberOutputs(List<Path> outputs) throws IOException {
    AtomicFile.write(
        path.resolve("outputs"),
        outputs.stream().map(Path::toString).collect(Collectors.joining("\0", HEADING + "\0", "")));
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Scratch.remove(scratch());
    }
  }
}
