package dev.milestone.lab.corpus;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import dev.milestone.lab.system.UserCache;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Unpacked packages, one folder each, fetched by the machine's own apt-get and npm.
 *
 * <p>A package is unpacked beside its folder and then renamed, so a folder that exists is complete.
 * A file lock makes a second process wait rather than fetch again.
 */
public record PackageCache(Path folder) {
  public PackageCache {
    folder = folder.toAbsolutePath().normalize();
  }

  /** milestone/corpus under $XDG_CACHE_HOME, or else under ~/.cache. */
  public static PackageCache standard() {
    return new PackageCache(UserCache.folder().resolve("milestone/corpus"));
  }

  /** The folder of the package's files, or of those that it takes from its tarball. */
  public Path files(Origin.Debian origin) {
    // Projects may take different folders from the same tarball.
    String part =
        origin.archive().isEmpty()
            ? ""
            : "-" + Integer.toHexString((origin.archive() + origin.members()).hashCode());
    return files(
        origin, origin.name() + "-" + origin.version() + part, work -> debian(origin, work));
  }

  Path files(Origin.Npm origin) {
    return files(
        origin, "npm-" + origin.name() + "-" + origin.version(), work -> npm(origin, work));
  }

  private interface Fetch {
    /** Returns the folder, inside the empty one given, that holds the package's files. */
    Path into(Path work) throws IOException;
  }

  private Path files(Origin origin, String key, Fetch fetch) {
    String name = key.replaceAll("[^\\w.+-]", "_");
    Path files = folder.resolve(name);
    if (Files.isDirectory(files)) {
      return files;
    }
    // A file lock excludes other processes only, and a second one in this process would throw.
    synchronized (PackageCache.class) {
      try {
        Files.createDirectories(folder);
        try (FileChannel lock = FileChannel.open(folder.resolve(name + ".lock"), CREATE, WRITE)) {
          lock.lock();
          if (!Files.isDirectory(files)) {
            System.err.println("milestone: fetching " + origin);
            Path partial = folder.resolve(name + ".partial");
            Scratch.remove(partial); // A killed run may have left one.
            try (Scratch work = new Scratch(Files.createDirectory(partial))) {
              Files.move(fetch.into(work.path()), files, StandardCopyOption.ATOMIC_MOVE);
            }
          }
        }
      } catch (IOException e) {
        throw new MilestoneException(
            "cannot unpack %s into %s: %s; set XDG_CACHE_HOME to a writable folder"
                .formatted(origin, folder, FileFault.describe(e)),
            e);
      }
    }
    return files;
  }

  private static Path debian(Origin.Debian origin, Path work) throws IOException {
    Subprocess tools = Subprocess.in(work);
    List<String> pinned =
        List.of("apt-get", "download", "-qq", origin.name() + "=" + origin.version());
    if (tools.run(pinned).status() != 0) {
      // A new machine has no package lists. Without root this fails, and the last try says why.
      tools.run(List.of("apt-get", "update", "-qq"));
      if (tools.run(pinned).status() != 0) {
        // Debian withdraws a version when a point release replaces it.
        tools.output(List.of("apt-get", "download", "-qq", origin.name()));
        System.err.printf(
            "milestone: warning: %s is not available, so sizes may differ: using %s%n",
            origin, download(work, ".deb"));
      }
    }
    tools.output(List.of("dpkg-deb", "-x", download(work, ".deb"), "package"));
    if (origin.archive().isEmpty()) {
      return work.resolve("package");
    }
    return untar(work, "package/" + origin.archive(), origin.members());
  }

  private static Path npm(Origin.Npm origin, Path work) throws IOException {
    String spec = origin.name() + "@" + origin.version();
    Subprocess.in(work)
        .output(
            List.of(
                "npm",
                "pack",
                "--ignore-scripts",
                "--no-update-notifier",
                "--loglevel=error",
                spec));
    return untar(work, download(work, ".tgz"), List.of()).resolve("package");
  }

  private static Path untar(Path work, String archive, List<String> members) throws IOException {
    Path files = Files.createDirectory(work.resolve("files"));
    List<String> command =
        new ArrayList<>(
            List.of("tar", "--no-same-owner", "-xf", "./" + archive, "-C", "files", "--"));
    command.addAll(members);
    Subprocess.in(work).output(command);
    return files;
  }

  private static String download(Path work, String extension) throws IOException {
    try (Stream<Path> files = Files.list(work)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(extension))
          .findFirst()
          .orElseThrow(() -> new IOException("no " + extension + " file was downloaded"));
    }
  }
}
