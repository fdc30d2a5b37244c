package dev.milestone.cli;

import dev.milestone.core.outside.Role;
import dev.milestone.inference.OutsideModel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code milestone outside interface}. */
@Command(
    name = "interface",
    description = "Prints the tensors and columns of a role, or checks a model against them.",
    footer = {
      "%nExamples:",
      "  milestone outside interface scorer",
      "  milestone outside interface inliner my.onnx"
    })
final class OutsideInterfaceCommand implements Runnable {
  private record Interface(int version, String input, String output, List<String> columns) {}

  @Parameters(index = "0", paramLabel = "scorer|inliner", description = "The model's role.")
  private Role role;

  @Parameters(index = "1", arity = "0..1", paramLabel = "MODEL", description = "A model to check.")
  private @Nullable Path file;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public void run() {
    List<String> columns = role.columns();
    if (file != null) {
      try (OutsideModel model = OutsideModel.load(role, file)) {
        columns = model.columns();
      }
    }
    json.print(
        new Interface(Role.VERSION, Role.INPUT, role.output(), columns),
        "Version %d. Input '%s': float32 [N, %d]. Output '%s': float32 [N, 1] or [N].%n"
                .formatted(Role.VERSION, Role.INPUT, columns.size(), role.output())
            + (String.join("\n", columns) + "\n"));
  }
}
