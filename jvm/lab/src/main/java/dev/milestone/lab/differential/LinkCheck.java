package dev.milestone.lab.differential;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.differential.Finding.Kind;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds one subject under full LTO, with the plugin and its models loaded into lld. */
record LinkCheck(
    Subject subject, List<String> compile, Path folder, Oracle oracle, Outcomes outcomes) {
  private static final String BITCODE = "unit.bc";

  /** Finds nothing in a program that stock's LTO already breaks. */
  Optional<Finding> run(Setting setting, Path models) throws IOException {
    List<String> emit = new ArrayList<>(compile);
    emit.addAll(List.of("-flto", "-o", BITCODE));
    Subprocess tools = Subprocess.in(folder);
    Path stock = folder.resolve("stock-lto.o");
    if (tools.run(emit).status() != 0
        || tools.run(link(setting, stock)).status() != 0
        || oracle.judge(Files.readAllBytes(stock)).isPresent()) {
      return Optional.empty();
    }
    oracle.isNew(Files.readAllBytes(stock));

    Path ours = folder.resolve("plugin-lto.o");
    List<String> command = link(setting, ours);
    command.add("-Wl,--load-pass-plugin=" + Installation.current().plugin().toAbsolutePath());
    Subprocess.Result result =
        tools
            .with(Map.of("MILESTONE_OPTIONS", setting.options() + ";models=" + models))
            .run(command);
    String said =
        "under -flto, MILESTONE_OPTIONS='%s' in lld says:\n%s"
            .formatted(setting.options(), result.errors());
    if (result.status() != 0 || result.errors().contains("warning: milestone")) {
      return Optional.of(new Finding(Kind.PLUGIN_FAILED, said));
    }
    byte[] object = Files.readAllBytes(ours);
    boolean isNew = oracle.isNew(object);
    outcomes.pluginRun(setting + " in lld", isNew);
    List<ObjectSize> sizes = ObjectSize.of(List.of(ours, stock));
    if (setting.isForSize() && sizes.get(0).total() > sizes.get(1).total()) {
      return Optional.of(new Finding(Kind.LARGER, sizes + "; " + said));
    }
    return isNew ? oracle.judgeChoice(object, said) : Optional.empty();
  }

  /** The link keeps the object that it generates, which then stands for the unit. */
  private List<String> link(Setting setting, Path object) throws IOException {
    Unit unit = subject.unit();
    List<String> command =
        new ArrayList<>(List.of(unit.language().clang(), setting.level().flag, "-flto", BITCODE));
    subject.rest().forEach(other -> command.add(other.toString()));
    command.addAll(unit.target().linkFlags(folder));
    command.addAll(List.of("-Wl,--threads=1,--lto-obj-path=" + object, "-o", "linked"));
    return command;
  }
}
