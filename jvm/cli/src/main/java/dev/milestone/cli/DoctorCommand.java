package dev.milestone.cli;

import dev.milestone.cli.doctor.Diagnosis;
import dev.milestone.core.Installation;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code milestone doctor}. If Java cannot get this far, sh/doctor.bash answers. */
@Command(
    name = "doctor",
    description = {
      "Checks the installation, your compilers and the source of energy.",
      "Each finding says what to do. Exits with 1 if a compile with the plugin does not work."
    },
    footer = {
      "%nExamples:",
      "  milestone doctor",
      "  CC=/opt/llvm/bin/clang milestone doctor --json"
    })
final class DoctorCommand implements Callable<Integer> {
  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    Diagnosis diagnosis = Diagnosis.of(Installation.current());
    json.print(diagnosis, diagnosis.toText());
    return (diagnosis.works() ? ExitStatus.DONE : ExitStatus.FAILED).code;
  }
}
