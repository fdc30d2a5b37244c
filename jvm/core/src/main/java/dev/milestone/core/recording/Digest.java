package dev.milestone.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

/** 64-bit FNV-1a in hexadecimal. MessageDigest would load the security providers into a compile. */
public final class Digest {
  private Digest() {}

  public static String of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static String of(byte[] bytes) {
    long hash = 0xcbf29ce484222325L;
    for (byte each : bytes) {
      hash = (hash ^ (each & 0xff)) * 0x100000001b3L;
    }
    return hex(hash);
  }

  /** Always sixteen digits. */
  public static String hex(long value) {
    String digits = Long.toHexString(value);
    return "0".repeat(16 - digits.length()) + digits;
  }
}
