package dev.milestone.lab.differential;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.differential.Finding.Kind;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles one subject as a user would, with the plugin and its models. */
record PluginCheck(List<String> compile, Path folder, Oracle oracle, Outcomes outcomes) {
  private static final Pattern MEASURED = Pattern.compile("measured (\\d+) bytes, stock (\\d+)");

  Optional<Finding> run(Setting setting, Path models) throws IOException {
    Path object = folder.resolve("plugin.o");
    List<String> command = new ArrayList<>(compile);
    command.add("-fpass-plugin=" + Installation.current().plugin().toAbsolutePath());
    command.addAll(List.of("-fno-caret-diagnostics", "-o", object.toString()));
    Subprocess.Result result =
        Subprocess.in(folder)
            .with(Map.of("MILESTONE_OPTIONS", setting.options() + ";models=" + models))
            .run(command);
    String said = "MILESTONE_OPTIONS='" + setting.options() + "' says:\n" + result.errors();
    if (result.status() != 0 || result.errors().contains("warning: milestone")) {
      return Optional.of(new Finding(Kind.PLUGIN_FAILED, said));
    }
    byte[] bytes = Files.readAllBytes(object);
    boolean isNew = oracle.isNew(bytes);
    outcomes.pluginRun(setting.toString(), isNew);

    List<ObjectSize> sizes = ObjectSize.of(List.of(object, oracle.stockObject()));
    long emitted = sizes.get(0).total();
    long stock = sizes.get(1).total();
    Matcher remark = MEASURED.matcher(result.errors());
    boolean exact =
        remark.find()
            ? Long.parseLong(remark.group(1)) == emitted && Long.parseLong(remark.group(2)) == stock
            : emitted == stock || !setting.isForSize() || !compile.contains("-Rpass=milestone");
    boolean grew = setting.isForSize() && emitted > stock;
    if (grew || !exact) {
      String detail = "emitted %d bytes, stock %d; %s".formatted(emitted, stock, said);
      return Optional.of(new Finding(grew ? Kind.LARGER : Kind.INEXACT, detail));
    }
    return isNew ? oracle.judgeChoice(bytes, said) : Optional.empty();
  }
}
