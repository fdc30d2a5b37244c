package dev.milestone.cli.doctor;

import static java.util.stream.Collectors.joining;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.core.Installation;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the doctor found.
 *
 * @param works whether a compile with the plugin works here, with these options
 */
public record Diagnosis(boolean works, List<Finding> findings) {
  /** Examines the installation, and the environment of this process. */
  public static Diagnosis of(Installation installation) throws IOException {
    Environment environment = new Environment(System.getenv());
    List<Finding> findings = new ArrayList<>(InstallCheck.contents(installation));
    findings.add(InstallCheck.archive(installation));
    try (Scratch scratch = Scratch.create()) {
      findings.addAll(new CompilerCheck(installation, environment, scratch.path()).run());
    }
    findings.addAll(ToolCheck.ccache(installation, environment));
    findings.addAll(ToolCheck.tools(installation, environment));
    findings.add(EnergyCheck.of(RunSettings.systemPowercap()));
    return new Diagnosis(
        findings.stream().noneMatch(each -> each.level() == Level.PROBLEM), findings);
  }

  public String toText() {
    return findings.stream().map(Finding::toText).collect(joining())
        + (works
            ? "\nMilestone works here.\n"
            : "\nMilestone does not work here until each problem is mended.\n");
  }
}
