package dev.milestone.lab.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the files of every live binary, each content once, and knows which are in place. */
final class Shelf {
  private final Path folder;
  private final Map<String, Integer> holders = new HashMap<>();
  private final Map<Path, Seen> seen = new HashMap<>();

  private record Seen(Stamp stamp, String digest) {}

  Shelf(Path folder) {
    this.folder = folder;
  }

  /** Keeps a copy until {@link #drop}, and returns its digest. */
  String hold(Path file) throws IOException {
    String digest = digestOf(file);
    if (holders.merge(digest, 1, Integer::sum) == 1) {
      Files.copy(file, pathOf(digest), StandardCopyOption.REPLACE_EXISTING);
    }
    return digest;
  }

  void drop(String digest) throws IOException {
    if (holders.merge(digest, -1, Integer::sum) == 0) {
      holders.remove(digest);
      Files.delete(pathOf(digest));
    }
  }

  Path pathOf(String digest) {
    return folder.resolve(digest);
  }

  /** Empty for a missing file. */
  String digestOf(Path file) throws IOException {
    Stamp stamp = Stamp.of(file);
    Seen last = seen.get(file);
    if (last == null || !last.stamp().equals(stamp)) {
      last = new Seen(stamp, Files.isRegularFile(file) ? Stamp.digest(file) : "");
      if (!file.startsWith(requireNonNull(folder.getParent()))) {
        seen.put(file, last);
      }
    }
    return last.digest();
  }

  /** Puts a content in place, stale from the first moment. */
  void place(String digest, Path file) throws IOException {
    if (digestOf(file).equals(digest)) {
      return;
    }
    Path draft = Path.of(file + Tree.DRAFT);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.copy(pathOf(digest), draft, StandardCopyOption.REPLACE_EXISTING);
    Staleness.outdate(List.of(draft));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    seen.put(file, new Seen(Stamp.of(file), digest));
  }

  /** Removes the files that other binaries have, and this one lacks since it did not link. */
  void removeAllBut(Set<Path> files) throws IOException {
    for (Map.Entry<Path, Seen> each : seen.entrySet()) {
      if (!files.contains(each.getKey()) && Staleness.isStale(each.getKey())) {
        Files.delete(each.getKey());
      }
    }
  }
}
