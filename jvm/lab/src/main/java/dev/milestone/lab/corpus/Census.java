package dev.milestone.lab.corpus;

import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How much code some units hold once stock has compiled them at -Oz. */
public record Census(int units, long functions, long bytes, double seconds) {
  public static final Census EMPTY = new Census(0, 0, 0, 0);

  public static Census of(Unit unit) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Subprocess tools = Subprocess.in(scratch.path());
      Path object = scratch.path().resolve("unit.o");
      List<String> command = unit.command();
      command.addAll(List.of("-Oz", "-o", object.toString()));
      Cost cost = Cost.of(tools, command);
      return new Census(1, functions(tools, object), ObjectSize.of(object).total(), cost.cpu());
    }
  }

  /** Counts addresses rather than names, since aliases give one function several. */
  private static long functions(Subprocess tools, Path object) throws IOException {
    return tools
        .output(List.of("llvm-objdump-19", "--syms", object.toString()))
        .lines()
        .filter(line -> line.contains(" F ") && !line.contains("*UND*"))
        .map(line -> line.replaceFirst("^(\\S+) .{7} (\\S+).*", "$1 $2"))
        .distinct()
        .count();
  }

  public Census plus(Census other) {
    return new Census(
        units + other.units,
        functions + other.functions,
        bytes + other.bytes,
        seconds + other.seconds);
  }
}
