package dev.milestone.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Collection;

/** Writes big-endian integers and length-prefixed bytes, as native/Wire.h reads them. */
public final class WireWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES);

  public WireWriter number(long value) {
    return raw(word.putLong(0, value).array());
  }

  @SuppressWarnings("EnumOrdinal") // C++ declares the same constants in the same order.
  public WireWriter constant(Enum<?> value) {
    return number(value.ordinal());
  }

  public WireWriter real(double value) {
    return number(Double.doubleToRawLongBits(value));
  }

  public WireWriter flag(boolean value) {
    return number(value ? 1 : 0);
  }

  public WireWriter bytes(byte[] value) {
    return number(value.length).raw(value);
  }

  public WireWriter text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public WireWriter texts(Collection<String> values) {
    number(values.size());
    for (String value : values) {
      text(value);
    }
    return this;
  }

  /** Appends what another writer wrote. */
  public WireWriter raw(byte[] value) {
    out.writeBytes(value);
    return this;
  }

  public byte[] toBytes() {
    return out.toByteArray();
  }
}
