package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Looks through the user's folders for what a build makes. */
final class Tree {
  /** The ending of a file that is about to be renamed into place. */
  static final String DRAFT = ".milestone~";

  private static final String ELF = "\177ELF";

  private Tree() {}

  /** The regular files, without those of version control, package managers and CMake's tests. */
  static List<Path> files(Path root, int depth) throws IOException {
    List<Path> files = new ArrayList<>();
    Path ours = Installation.current().home().toRealPath();
    Files.walkFileTree(
        root,
        Set.of(),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean foreign =
                folder.equals(ours)
                    || StateFolder.isOne(folder)
                    || folder
                        .toString()
                        .matches(
                            ".*/(\\.git|\\.hg|\\.svn|\\.venv|node_modules|CMakeFiles/(\\d[\\d.]*|_CMake[^/]*))");
            return foreign && !folder.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  static boolean isObject(Path file) {
    return hasEnding(file, "o", "obj", "lo");
  }

  /** An executable or a shared library. */
  static boolean isImage(Path file) {
    String head = head(file);
    return head.startsWith(ELF) && head.length() > 17 && (head.charAt(16) | head.charAt(17)) > 1;
  }

  /** An object or an archive that holds its own bytes, so that a copy links as it does. */
  static boolean isLinkInput(Path file) {
    String head = head(file);
    return head.startsWith("BC\300\336")
        || head.startsWith("!<arch>")
        || (head.startsWith(ELF) && !isImage(file));
  }

  static boolean hasEnding(Path file, String... endings) {
    String name = file.getFileName().toString();
    return name.contains(".")
        && List.of(endings).contains(name.substring(name.lastIndexOf('.') + 1));
  }

  /** A name up to its first dot, which a.c, a.c.o and a.lo share. */
  static String stem(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    int dot = name.indexOf('.', 1);
    return dot < 0 ? name : name.substring(0, dot);
  }

  private static String head(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(18), ISO_8859_1);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
