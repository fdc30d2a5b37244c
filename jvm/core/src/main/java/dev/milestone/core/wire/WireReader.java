package dev.milestone.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link WireWriter} or native/Wire.h wrote. */
public final class WireReader {
  private final ByteBuffer in;

  public WireReader(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  public long number() {
    return in.getLong();
  }

  public int count() {
    return Math.toIntExact(number());
  }

  public double real() {
    return Double.longBitsToDouble(number());
  }

  public float[] row() {
    float[] row = new float[count()];
    for (int column = 0; column < row.length; column++) {
      row[column] = (float) real();
    }
    return row;
  }

  public boolean flag() {
    return number() != 0;
  }

  public byte[] bytes() {
    return take(count());
  }

  public String text() {
    return new String(bytes(), UTF_8);
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      texts.add(text());
    }
    return texts;
  }

  public boolean hasMore() {
    return in.hasRemaining();
  }

  /** All that is still unread. */
  public byte[] rest() {
    return take(in.remaining());
  }

  private byte[] take(int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
