package dev.milestone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What lies under {@code System.out}, which would hide a full disk. After a failed write the
 * command still runs to its end, since it may have files to write.
 */
final class StandardOutput extends OutputStream {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private @Nullable IOException failure;

  private StandardOutput() {}

  /** Also makes the output UTF-8 in any locale, as JSON must be. */
  static StandardOutput install() {
    StandardOutput output = new StandardOutput();
    System.setOut(new PrintStream(output, true, UTF_8));
    return output;
  }

  /** A reader that has seen enough, as {@code head} does, is no failure. */
  synchronized Optional<IOException> failure() {
    return Optional.ofNullable(failure).filter(cause -> !"Broken pipe".equals(cause.getMessage()));
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int start, int length) {
    try {
      if (failure == null) {
        out.write(bytes, start, length);
      }
    } catch (IOException cause) {
      failure = cause;
    }
  }
}
