package dev.milestone.lab.corpus;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The size of an object or a program, as llvm-size prints it.
 *
 * @param total text plus data, which includes constants and unwind tables
 * @param code the instructions alone: .text and its named parts, or WebAssembly's code section
 */
public record ObjectSize(long total, long code) {
  public static ObjectSize of(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    Subprocess tools = Subprocess.in(path.resolveSibling("."));
    String[] berkeley =
        columns(tools.output(List.of("llvm-size-19", path.toString())).lines().toList().get(1));
    long code =
        tools
            .output(List.of("llvm-size-19", "-A", path.toString()))
            .lines()
            .skip(2)
            .map(ObjectSize::columns)
            .filter(section -> section[0].matches("\\.text(\\..*)?|CODE"))
            .mapToLong(section -> Long.parseLong(section[1]))
            .sum();
    return new ObjectSize(Long.parseLong(berkeley[0]) + Long.parseLong(berkeley[1]), code);
  }

  private static String[] columns(String line) {
    return line.strip().split("\\s+", -1);
  }
}
