package dev.milestone.cli;

import java.io.IOException;
import java.io.Writer;

/**
 * A buffer for one thread. BufferedWriter takes a lock for each word and comma, which is most of
 * the time that a large graph takes to write.
 */
final class UnsharedWriter extends Writer {
  private final Writer out;
  private final char[] buffer = new char[1 << 14];
  private int length;

  UnsharedWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(int letter) throws IOException {
    makeRoom(1);
    buffer[length++] = (char) letter;
  }

  @Override
  public void write(String text, int start, int count) throws IOException {
    makeRoom(count);
    if (count > buffer.length) {
      out.write(text, start, count);
    } else {
      text.getChars(start, start + count, buffer, length);
      length += count;
    }
  }

  @Override
  public void write(char[] text, int start, int count) throws IOException {
    write(new String(text, start, count));
  }

  private void makeRoom(int count) throws IOException {
    if (count > buffer.length - length) {
      drain();
    }
  }

  private void drain() throws IOException {
    out.write(buffer, 0, length);
    length = 0;
  }

  @Override
  public void flush() throws IOException {
    drain();
    out.flush();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      drain();
    }
  }
}
