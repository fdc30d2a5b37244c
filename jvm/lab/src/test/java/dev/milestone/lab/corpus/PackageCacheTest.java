package dev.milestone.lab.corpus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fetches two packages of under a megabyte each. */
class PackageCacheTest {
  private static final Origin.Npm LZ4 = new Origin.Npm("lz4", "0.6.5");

  @TempDir Path folder;

  @Test
  void twoFetchesAtOnceAfterAKilledOneGiveOneCompleteFolder() throws IOException {
    Path killed = Files.createDirectory(folder.resolve("npm-lz4-0.6.5.partial"));
    Files.writeString(killed.resolve("lz4-0.6.5.tgz"), "cut short");
    PackageCache cache = new PackageCache(folder);

    CompletableFuture<Path> other = CompletableFuture.supplyAsync(() -> cache.files(LZ4));
    Path files = cache.files(LZ4);

    assertEquals(files, other.join());
    assertTrue(Files.isRegularFile(files.resolve("deps/lz4/lib/lz4.c")));
    assertFalse(Files.exists(killed));
  }

  @Test
  void aDebianPackageIsFetchedOnce() throws IOException {
    Origin.Debian catch2 = new Origin.Debian("catch2", "2.13.10-1", "", List.of());
    Path header = new PackageCache(folder).files(catch2).resolve("usr/include/catch2/catch.hpp");
    Files.delete(header);

    assertTrue(header.startsWith(new PackageCache(folder).files(catch2)));
    assertFalse(Files.exists(header));
  }

  @Test
  void aCacheThatCannotBeWrittenSaysHowToMoveIt() throws IOException {
    PackageCache cache = new PackageCache(Files.createFile(folder.resolve("a file")));
    MilestoneException error = assertThrows(MilestoneException.class, () -> cache.files(LZ4));
    assertTrue(error.getMessage().contains("XDG_CACHE_HOME"), error.getMessage());
  }
}
