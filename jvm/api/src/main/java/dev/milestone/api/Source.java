package dev.milestone.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file with the user's flags, as a command of clang's. */
record Source(Path file, List<String> flags) {
  static final String EMIT_IR = "clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm -S";

  /** These stop clang before the code generator, or make it write something beside an object. */
  private static final Pattern FOREIGN_FLAG =
      Pattern.compile(
          "-[ESM]|-M[A-Z].*|-o.*|--output.*|-emit-.*|-fsyntax-only|-###|--version|--?help"
              + "|--?save-temps.*|-gsplit-dwarf.*|-f?no-integrated-as|-ftime-trace.*|-fstack-usage"
              + "|-fsave-optimization-record.*|-fpass-plugin=.*libmilestone.*");

  Source {
    flags = List.copyOf(flags);
    if (!Files.isRegularFile(file)) {
      throw new MilestoneException(file + " is not a file; give C, C++, or a .ll or .bc file");
    }
    String level = "";
    for (String flag : flags) {
      level = flag.startsWith("-O") ? flag : level;
      if (FOREIGN_FLAG.matcher(flag).matches()) {
        throw new MilestoneException(
            "cannot open %s with %s; leave it out, since Milestone settles what clang writes"
                .formatted(file, flag));
      }
    }
    if (level.equals("-O0")) {
      throw new MilestoneException(file + " has no passes to choose at -O0; give -O1 or above");
    }
  }

  List<String> command(Path output) throws IOException {
    List<String> command = new ArrayList<>(List.of("clang-19", "-Oz", "-fno-crash-diagnostics"));
    String name = file.toString();
    if (name.endsWith(".ll") || name.endsWith(".bc")) {
      // Clang would optimise broken IR, and compile one target's IR for another.
      command.add("-fverify-intermediate-code");
      command.add(namesTarget() ? "-Werror=override-module" : "-Wno-override-module");
    }
    command.addAll(flags);
    boolean looksLikeFlag = name.startsWith("-") || name.startsWith("@");
    command.addAll(List.of("-c", looksLikeFlag ? "./" + name : name, "-o", output.toString()));
    return command;
  }

  private boolean namesTarget() throws IOException {
    if (file.toString().endsWith(".bc")) {
      return true;
    }
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return lines.anyMatch(line -> line.strip().startsWith("target triple"));
    }
  }

  /** A clang that waits before its first optimisation, and has no file to leave behind. */
  Compilation start() {
    try {
      return Compilation.start(command(Path.of("/dev/null")));
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot open %s (%s); it must be readable, and clang-19 on the PATH"
              .formatted(file, failure.getMessage()),
          failure);
    } catch (MilestoneException failure) {
      // LLVM takes broken IR for a bug of its own, and goes on to print its stack.
      String cause = String.valueOf(failure.getMessage()).split("\nPLEASE submit", 2)[0];
      String wayOut =
          cause.contains("override-module")
              ? "the IR is for another target, so give its triple as --target="
              : "give C, C++, or valid LLVM 19 IR in a .ll or .bc file";
      throw new MilestoneException("cannot open " + file + "; " + wayOut + "\n" + cause, failure);
    }
  }

  boolean isFile(Path other) throws IOException {
    return Files.exists(other) && Files.exists(file) && Files.isSameFile(file, other);
  }
}
