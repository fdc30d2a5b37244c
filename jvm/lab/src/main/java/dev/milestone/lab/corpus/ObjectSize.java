package dev.milestone.lab.corpus;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The size of an object or a program, as llvm-size prints it.
 *
 * @param total text plus data, which includes constants and unwind tables
 * @param code the instructions alone: .text and its named parts, or WebAssembly's code section
 */
public record ObjectSize(long total, long code) {
  public static ObjectSize of(Path file) throws IOException {
    return of(List.of(file)).get(0);
  }

  /** The size of each file. Starting llvm-size costs far more than a file does. */
  public static List<ObjectSize> of(List<Path> files) throws IOException {
    List<String[]> totals = table("--format=berkeley", files);
    List<ObjectSize> sizes = new ArrayList<>();
    long code = 0;
    for (String[] section : table("--format=sysv", files)) {
      if (section[0].matches("\\.text(\\..*)?|CODE")) {
        code += Long.parseLong(section[1]);
      } else if (section[0].equals("Total")) {
        String[] total = totals.get(1 + sizes.size());
        sizes.add(new ObjectSize(Long.parseLong(total[0]) + Long.parseLong(total[1]), code));
        code = 0;
      }
    }
    return sizes;
  }

  /**
   * A program's data plus bss. Two sections that llvm-size counts as bss hold no variable: the room
   * that firmware keeps for its stack, and lld's padding to a page, which varies with the code.
   */
  public static long ram(Path program) throws IOException {
    String[] totals = table("--format=berkeley", List.of(program)).get(1);
    long ram = Long.parseLong(totals[1]) + Long.parseLong(totals[2]);
    for (String[] section : table("--format=sysv", List.of(program))) {
      if (section[0].equals(".stack") || section[0].equals(".relro_padding")) {
        ram -= Long.parseLong(section[1]);
      }
    }
    return ram;
  }

  private static List<String[]> table(String format, List<Path> files) throws IOException {
    List<String> command = new ArrayList<>(List.of("llvm-size-19", format));
    files.forEach(file -> command.add(file.toAbsolutePath().toString()));
    return Subprocess.in(Path.of("/"))
        .output(command)
        .lines()
        .map(line -> line.strip().split("\\s+", -1))
        .toList();
  }
}
