package dev.milestone.lab.counts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The counters of one module, as native/Counters.cpp has a program keep them: a description in
 * big-endian words, and from the next page on the counters in little-endian ones.
 */
record CounterFile(int tag, String source, List<Counted> functions) {
  private static final byte[] MAGIC = "milestone counts".getBytes(UTF_8);
  private static final long VERSION = 1;

  /**
   * One group of a function's counters.
   *
   * @param isShared whether other modules may hold the same function, as they do an inline one
   * @param shape a digest of what the counters stand for
   * @param weights for each of the first counters, what one count adds to each total
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
  record Counted(String name, boolean isShared, long shape, long[] counts, long[][] weights) {
    long total(int column) {
      long sum = 0;
      for (int i = 0; i < weights.length; i++) {
        sum += counts[i] * weights[i][column];
      }
      return sum;
    }
  }

  /** Processes that ran at the same time leave a file each, so a module may come up many times. */
  static List<CounterFile> readAll(Path folder, String kind) throws IOException {
    List<Path> paths;
    try (Stream<Path> listing = Files.list(folder)) {
      paths = listing.filter(path -> path.toString().endsWith("." + kind)).sorted().toList();
    }
    List<CounterFile> files = new ArrayList<>();
    for (Path path : paths) {
      // A process that was killed as it started has counted nothing.
      if (Files.size(path) > 0) {
        files.add(read(path));
      }
    }
    return files;
  }

  private static CounterFile read(Path path) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(path));
    try {
      if (!Arrays.equals(take(in, MAGIC.length), MAGIC) || in.getLong() != VERSION) {
        throw new MilestoneException(
            path + " holds no counts of this version of Milestone; count into an empty folder");
      }
      text(in); // The kind, which the file's name has told.
      int tag = (int) in.getLong();
      String source = text(in);
      long page = in.getLong();
      List<Counted> functions = new ArrayList<>();
      for (int left = size(in); left > 0; left--) {
        functions.add(describe(in));
      }
      in.position(Math.toIntExact((in.position() + page - 1) / page * page));
      LongBuffer counters = in.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
      functions.forEach(function -> counters.get(function.counts()));
      return new CounterFile(tag, source, functions);
    } catch (BufferUnderflowException | IllegalArgumentException | ArithmeticException cut) {
      throw new MilestoneException(
          path + " is truncated or damaged; see that its disk has room, and count again");
    }
  }

  private static Counted describe(ByteBuffer in) {
    String name = text(in);
    boolean isShared = in.getLong() != 0;
    long shape = in.getLong();
    long[] counts = new long[size(in)];
    long[][] weights = new long[size(in)][];
    int columns = size(in);
    if (weights.length > counts.length) {
      throw new BufferUnderflowException();
    }
    for (int row = 0; row < weights.length; row++) {
      weights[row] = new long[columns];
      Arrays.setAll(weights[row], column -> in.getLong());
    }
    return new Counted(name, isShared, shape, counts, weights);
  }

  /** A number of things that are still to come in the file. */
  private static int size(ByteBuffer in) {
    long size = in.getLong();
    if (size < 0 || size > in.remaining()) {
      throw new BufferUnderflowException();
    }
    return (int) size;
  }

  private static String text(ByteBuffer in) {
    return new String(take(in, size(in)), UTF_8);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
