package dev.milestone.lab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** Gathers a stream of any length into an {@link Output}, in bounded memory. */
final class Capture implements Sink {
  private static final int KEPT_AT_EACH_END = 64 << 10;

  private final MessageDigest digest;
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private long bytes;

  Capture() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void accept(byte[] chunk) {
    digest.update(chunk);
    bytes += chunk.length;
    int forHead = Math.min(chunk.length, KEPT_AT_EACH_END - head.size());
    head.write(chunk, 0, forHead);
    int forTail = Math.min(chunk.length - forHead, KEPT_AT_EACH_END);
    tail.write(chunk, chunk.length - forTail, forTail);
    if (tail.size() > 2 * KEPT_AT_EACH_END) {
      trimTail();
    }
  }

  @Override
  public Output finish() {
    trimTail();
    long omitted = bytes - head.size() - tail.size();
    if (omitted > 0) {
      head.writeBytes(("\n[" + omitted + " bytes left out]\n").getBytes(UTF_8));
    }
    head.writeBytes(tail.toByteArray());
    return new Output(head.toString(UTF_8), bytes, HexFormat.of().formatHex(digest.digest()));
  }

  private void trimTail() {
    byte[] all = tail.toByteArray();
    tail.reset();
    tail.writeBytes(
        Arrays.copyOfRange(all, Math.max(0, all.length - KEPT_AT_EACH_END), all.length));
  }
}
