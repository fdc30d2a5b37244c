package dev.milestone.cli.doctor;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles a small file with each compiler that a build may use, and with the user's options. */
record CompilerCheck(Installation installation, Environment environment, Path scratch) {
  private static final String CLANG = "clang-" + Installation.LLVM;
  private static final String OPTIONS = "MILESTONE_OPTIONS";
  private static final String INSTALL =
      "install Debian's or Ubuntu's, with `apt-get install " + CLANG + "`, first in PATH";
  private static final Pattern VERSION = Pattern.compile("clang version (\\d+)\\S*");
  private static final Pattern MEASURED = Pattern.compile("measured (\\d+) bytes, stock (\\d+)");

  /** Needs no header, and leaves room to gain. */
  private static final String SOURCE =
      """
      int weigh(const char *text) {
        int sum = 0;
        for (; *text; text++)
          sum += *text == 'a' ? 3 : *text == 'b' ? 11 : 7;
        return sum;
      }
      void gram(int n, double a[n][n], double c[n][n]) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
              c[i][j] += a[k][i] * a[k][j];
      }
      """;

  List<Finding> run() throws IOException {
    Files.writeString(scratch.resolve("trial.c"), SOURCE);
    List<Finding> others = new ArrayList<>();
    String working = null;
    for (String subject : List.of("clang", "$CC", "$CXX")) {
      String compiler = subject.equals("clang") ? subject : environment.get(subject.substring(1));
      if (subject.equals("clang")
          ? isAnotherClang()
          : !compiler.isEmpty() && !compiler.equals(CLANG)) {
        String remedy =
            "build with CC=milestone-cc and CXX=milestone-c++, or name "
                + CLANG
                + " wherever the plugin is given";
        others.add(examine(subject, compiler, Level.WARNING, remedy));
        working = others.get(others.size() - 1).level() == Level.OK ? compiler : working;
      }
    }
    // The drivers and tune need this name, but the plugin itself is content with any that works.
    Finding usual = examine(CLANG, CLANG, working == null ? Level.PROBLEM : Level.WARNING, INSTALL);
    List<Finding> findings = new ArrayList<>(List.of(usual));
    findings.addAll(others);
    if (!environment.get(OPTIONS).isEmpty()) {
      findings.add(
          options(usual.level() == Level.OK ? Optional.of(CLANG) : Optional.ofNullable(working)));
    }
    return findings;
  }

  private boolean isAnotherClang() throws IOException {
    Optional<Path> plain = environment.find("clang");
    Optional<Path> usual = environment.find(CLANG);
    // Links to ccache are all one file, whichever compiler lies behind them.
    return plain.isPresent()
        && (usual.isEmpty()
            || ToolCheck.isCcache(plain.get())
            || !Files.isSameFile(plain.get(), usual.get()));
  }

  private Finding examine(String subject, String compiler, Level failing, String remedy)
      throws IOException {
    Result banner = environment.run(compiler, "", List.of("--version"));
    if (banner.status() != 0) {
      String cause = banner.status() == 127 ? " is not found" : " does not run: " + cause(banner);
      return new Finding(failing, subject, "`" + compiler + "`" + cause, remedy);
    }
    Matcher version = VERSION.matcher(banner.output());
    if (!version.find() || !version.group(1).equals(String.valueOf(Installation.LLVM))) {
      String name = banner.output().lines().findFirst().orElse(compiler);
      return new Finding(
          failing,
          subject,
          "is " + name + ", and only clang " + Installation.LLVM + " loads the plugin",
          remedy);
    }
    Result trial = compile(compiler, "", true);
    if (trial.errors().contains("as a shared library")) {
      return new Finding(
          failing,
          subject,
          version.group()
              + " links LLVM statically, or links another, so it cannot load the plugin",
          remedy);
    }
    if (trial.status() != 0) {
      boolean ours = compile(compiler, "", false).status() == 0;
      return new Finding(
          failing,
          subject,
          "a trial compile fails: " + cause(trial),
          ours ? InstallCheck.REINSTALL : remedy);
    }
    Matcher measured = MEASURED.matcher(trial.errors());
    if (!measured.find() || measured.group(1).equals(measured.group(2))) {
      String said = trial.errors().isBlank() ? "no word from the plugin" : "this: " + cause(trial);
      return new Finding(
          failing,
          subject,
          "a trial compile came out as stock, with " + said,
          "see whether a wrapper or CCC_OVERRIDE_OPTIONS drops -fpass-plugin, or adds -O0 or a sanitizer");
    }
    return Finding.ok(
        subject,
        "%s; a trial at -Oz measured %s bytes, stock %s"
            .formatted(version.group(), measured.group(1), measured.group(2)));
  }

  /** The plugin itself judges the plan and the models that they name. */
  private Finding options(Optional<String> compiler) throws IOException {
    String text = environment.get(OPTIONS);
    String remedy = "correct the variable, or `unset " + OPTIONS + "`";
    Options options;
    try {
      options = Options.parse(text);
    } catch (MilestoneException mistake) {
      return new Finding(Level.PROBLEM, OPTIONS, String.valueOf(mistake.getMessage()), remedy);
    }
    if (compiler.isPresent()) {
      // No long search, and nothing recorded in the user's folder.
      String brief =
          text
              + ";iterations=1"
              + (options.record() == null ? "" : ";record=" + scratch.resolve("plans"));
      Result trial = compile(compiler.get(), brief, true);
      if (trial.status() != 0) {
        return new Finding(Level.PROBLEM, OPTIONS, cause(trial), remedy);
      }
    }
    return Finding.ok(OPTIONS, text);
  }

  private Result compile(String compiler, String options, boolean withPlugin) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-Oz", "-Rpass=milestone", "-xc", "-c"));
    arguments.add("-fno-crash-diagnostics"); // A crash would leave files behind.
    arguments.addAll(List.of(scratch + "/trial.c", "-o", scratch + "/trial.o"));
    if (withPlugin && !ToolCheck.isDriver(compiler)) {
      arguments.add("-fpass-plugin=" + installation.plugin());
    }
    return environment.run(compiler, options, arguments);
  }

  private static String cause(Result result) {
    return result
        .errors()
        .lines()
        .filter(line -> line.contains("error:"))
        .findFirst()
        .or(() -> result.errors().lines().findFirst())
        .orElse("status " + result.status());
  }
}
