package dev.milestone.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.system.Subprocess;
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

  private static final Path NOWHERE = Path.of("/dev/null");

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

  List<String> command(Path output) {
    List<String> command = new ArrayList<>(List.of("clang-19", "-Oz", "-fno-crash-diagnostics"));
    String name = file.toString();
    if (isIr()) {
      // Clang would optimise broken IR.
      command.add("-fverify-intermediate-code");
    }
    command.addAll(flags);
    boolean looksLikeFlag = name.startsWith("-") || name.startsWith("@");
    command.addAll(List.of("-c", looksLikeFlag ? "./" + name : name, "-o", output.toString()));
    return command;
  }

  private boolean isIr() {
    return file.toString().endsWith(".ll") || file.toString().endsWith(".bc");
  }

  /** Clang compiles one target's IR for another, and fails for that only once it has finished. */
  private void checkTarget() throws IOException {
    List<String> probe = command(NOWHERE);
    probe.removeAll(List.of("-w", "-fverify-intermediate-code"));
    probe.addAll(List.of("-emit-llvm", "-Xclang", "-disable-llvm-passes", "-Woverride-module"));
    if (Subprocess.in(Path.of(".")).run(probe).errors().contains("overriding the module target")) {
      throw new MilestoneException(
          file + " is IR for another target than clang's; give its triple as --target=");
    }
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
      if (isIr() && namesTarget()) {
        checkTarget();
      }
      return startClang();
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot open %s (%s); it must be readable, and clang-19 on the PATH"
              .formatted(file, FileFault.cause(failure)),
          failure);
    }
  }

  private Compilation startClang() throws IOException {
    try {
      return Compilation.start(command(NOWHERE));
    } catch (MilestoneException failure) {
      // LLVM takes broken IR for a bug of its own, and goes on to print its stack.
      String cause = String.valueOf(failure.getMessage()).split("\nPLEASE submit", 2)[0];
      throw new MilestoneException(
          "cannot open %s; give C, C++, or valid LLVM 19 IR in a .ll or .bc file\n%s"
              .formatted(file, cause),
          failure);
    }
  }

  boolean isFile(Path other) throws IOException {
    return Files.exists(other) && Files.exists(file) && Files.isSameFile(file, other);
  }
}
