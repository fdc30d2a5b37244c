package dev.milestone.lab.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * The dates that steer make and ninja. What a trial makes is older than any source from the moment
 * that it appears, so the user's next build replaces it however we end. What must be made again
 * from it is older still. No file is deleted to get it rebuilt.
 */
final class Staleness {
  static final int TRIAL_SECONDS = 2000;

  private static final FileTime TRIAL = FileTime.fromMillis(TRIAL_SECONDS * 1000L);
  private static final FileTime OUTDATED = FileTime.fromMillis(TRIAL_SECONDS * 500L);

  private Staleness() {}

  static void dateAsTrial(Path file) throws IOException {
    date(file, TRIAL);
  }

  static void outdate(Collection<Path> files) throws IOException {
    for (Path file : files) {
      date(file, OUTDATED);
    }
  }

  static boolean isStale(Path file) throws IOException {
    return Files.exists(file) && Files.getLastModifiedTime(file).compareTo(TRIAL) <= 0;
  }

  /** Whether no build has written it since {@link #outdate}. */
  static boolean isOutdated(Path file) throws IOException {
    return Files.exists(file) && Files.getLastModifiedTime(file).equals(OUTDATED);
  }

  /** Outdates files that may not be the build's, and returns the dates for {@link #restore}. */
  static Map<Path, FileTime> outdateForNow(Collection<Path> files) {
    Map<Path, FileTime> dates = new HashMap<>();
    for (Path file : files) {
      try {
        FileTime date = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(file, OUTDATED);
        dates.putIfAbsent(file, date);
      } catch (IOException goneOrNotOurs) {
        // Then the build cannot have made it either.
      }
    }
    return dates;
  }

  /** Gives the files that the build did not write their dates back. */
  static void restore(Map<Path, FileTime> dates) throws IOException {
    for (Map.Entry<Path, FileTime> each : dates.entrySet()) {
      if (isOutdated(each.getKey())) {
        date(each.getKey(), each.getValue());
      }
    }
  }

  private static void date(Path file, FileTime date) throws IOException {
    if (Files.isRegularFile(file) && !Files.getLastModifiedTime(file).equals(date)) {
      Files.setLastModifiedTime(file, date);
    }
  }
}
