package dev.milestone.core;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts a failed read or write into words. The JDK gives many causes by a class's name alone. */
public final class FileFault {
  private static final String UNKNOWN = "input or output failed";

  private FileFault() {}

  /** The cause, for a message that names the file itself. */
  public static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException) {
      return "a file of that name is in the way";
    } else if (failure instanceof NotDirectoryException) {
      return "not a folder";
    } else if (failure instanceof CharacterCodingException) {
      return "not UTF-8 text";
    }
    return Objects.requireNonNullElse(
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage(),
        UNKNOWN);
  }

  /** The file, where it is known, and the cause. */
  public static String describe(IOException failure) {
    return failure instanceof FileSystemException system
        ? system.getFile() + ": " + cause(failure)
        : cause(failure);
  }
}
