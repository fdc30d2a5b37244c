package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A folder in which little programs take turns to be ./program. */
final class Bench {
  private static final String PRELUDE =
      """
      #include <pthread.h>
      #include <signal.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <sys/wait.h>
      #include <time.h>
      #include <unistd.h>
      static long cpuMilliseconds(void) {
        struct timespec t;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
        return t.tv_sec * 1000 + t.tv_nsec / 1000000;
      }
      #define SPIN(ms) for (long end = cpuMilliseconds() + (ms); cpuMilliseconds() < end;) \\
          for (volatile int i = 0; i < 50000; i++) {}
      """;

  private final Path folder;
  private int files;
  List<String> runs = List.of("./program");
  String check;
  Pattern timeFrom;
  String energyCommand;
  boolean wantsEnergy;

  /** A build that is one file, and counts its turns. */
  final class Program implements Binary {
    private final Path copy;
    int turns;

    Program(Path copy) {
      this.copy = copy;
    }

    @Override
    public String digest() {
      return copy.toString();
    }

    @Override
    public long bytes() {
      return copy.toFile().length();
    }

    @Override
    public Map<Path, Path> images() {
      return Map.of(folder.resolve("program"), copy);
    }

    @Override
    public void activate() throws IOException {
      turns++;
      Files.deleteIfExists(folder.resolve("program"));
      Files.createLink(folder.resolve("program"), copy);
    }

    @Override
    public List<Path> disturbed() throws IOException {
      Path place = folder.resolve("program");
      return Files.isSameFile(place, copy) ? List.of() : List.of(place);
    }

    @Override
    public Map<String, String> environment() {
      return Map.of("BUILD", copy.toString());
    }
  }

  Bench(Path folder) {
    this.folder = folder;
  }

  Program script(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("script" + files++), "#!/bin/sh\n" + text + "\n");
    assertTrue(file.toFile().setExecutable(true));
    return new Program(file);
  }

  /** Writes a C file, in which SPIN(n) computes for n milliseconds, and gives its name. */
  String source(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), PRELUDE + text);
    return name;
  }

  Program compile(String text, String... arguments) throws IOException {
    Path file = folder.resolve("built" + files++);
    List<String> command =
        new ArrayList<>(List.of("clang-19", source("main.c", text), "-o", file.toString()));
    command.addAll(List.of(arguments));
    Subprocess.in(folder).output(command);
    return new Program(file);
  }

  Evaluator calibrate(Binary stock) throws IOException {
    return Evaluator.calibrate(
        new RunSettings(
            folder,
            runs,
            check,
            timeFrom,
            energyCommand,
            folder.resolve("powercap"),
            wantsEnergy,
            1),
        stock);
  }

  /** Asserts that stock is refused with all these words. */
  void refuses(Binary stock, String... words) {
    String message = assertThrows(MilestoneException.class, () -> calibrate(stock)).getMessage();
    for (String word : words) {
      assertTrue(message.contains(word), message);
    }
  }
}
