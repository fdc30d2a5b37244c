package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;

/** Tells that a file is unchanged without reading it, even though our files all have one date. */
record Stamp(Map<String, Object> attributes) {
  /** The stamp of a missing file is empty. */
  static Stamp of(Path file) throws IOException {
    try {
      return new Stamp(Files.readAttributes(file, "unix:ino,size,ctime,lastModifiedTime"));
    } catch (NoSuchFileException missing) {
      return new Stamp(Map.of());
    }
  }

  /** Unlike the time of modification, no program can set it. */
  static FileTime changeTime(Path file) throws IOException {
    return (FileTime) Files.getAttribute(file, "unix:ctime");
  }

  static String digest(Path file) throws IOException {
    return digest(Files.readAllBytes(file));
  }

  static String digest(String text) {
    return digest(text.getBytes(UTF_8));
  }

  private static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 16);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
