package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Code.Loop;
import dev.milestone.lab.learn.nests.Code.Range;
import dev.milestone.lab.learn.nests.Code.Statement;
import dev.milestone.lab.learn.nests.Draft.Layout;
import java.util.ArrayList;
import java.util.List;

/** A kernel as C, in one of the styles that people write: its definition, and its part of main. */
final class KernelText {
  private static final int LINE_BYTES = 64;

  private final Kernel kernel;
  private final Draft draft;
  private final String counterType;
  private final String qualifier;

  KernelText(Kernel kernel) {
    this.kernel = kernel;
    draft = kernel.draft();
    counterType = draft.dice.oneIn(4) ? draft.dice.any("size_t", "size_t", "long") : "int";
    qualifier = draft.dice.oneIn(8) ? "restrict " : "";
  }

  String definition() {
    StringBuilder text = new StringBuilder();
    List<String> parameters = new ArrayList<>();
    for (String size : draft.sizes) {
      if (draft.hasConstantSizes) {
        text.append("#define " + size + " " + kernel.sizes().get(size) + "\n");
      } else {
        parameters.add(counterType + " " + size);
      }
    }
    draft.factors.forEach(factor -> parameters.add(draft.type.text + " " + factor));
    for (Array array : draft.arrays) {
      if (draft.layout == Layout.GLOBAL) {
        text.append(declaration(array, "")).append(";\n");
      } else {
        parameters.add(declaration(array, qualifier));
      }
    }
    String list = parameters.isEmpty() ? "void" : String.join(", ", parameters);
    text.append("__attribute__((noinline)) void " + draft.name + "(" + list + ") {\n");
    print(kernel.body(), "  ", text);
    text.append("}\n");
    if (draft.hasConstantSizes) {
      draft.sizes.forEach(size -> text.append("#undef " + size + "\n"));
    }
    return text.toString();
  }

  private String declaration(Array array, String restriction) {
    if (draft.layout == Layout.FLAT) {
      return array.type().text + " *" + restriction + array.name();
    }
    List<String> shape = array.shape().stream().map(Extent::text).toList();
    String dimensions = shape.isEmpty() ? "1" : String.join("][", shape);
    return array.type().text + " " + array.name() + "[" + restriction + dimensions + "]";
  }

  private void print(List<Code> body, String indent, StringBuilder text) {
    for (Code code : body) {
      if (code instanceof Loop loop) {
        text.append(indent).append(header(loop.range())).append(" {\n");
        print(loop.body(), indent + "  ", text);
        text.append(indent).append("}\n");
      } else if (code instanceof Statement statement) {
        text.append(indent).append(statement.text()).append('\n');
      }
    }
  }

  private String header(Range range) {
    String form =
        !range.isBackwards()
            ? "for (%1$s %2$s = %3$s; %2$s < %4$s; %2$s++)"
            : counterType.equals("size_t")
                ? "for (%1$s %2$s = %4$s; %2$s-- > %3$s;)"
                : "for (%1$s %2$s = %4$s - 1; %2$s >= %3$s; %2$s--)";
    return form.formatted(counterType, range.counter(), range.low().text(), range.high().text());
  }

  /** Fills the arrays, which lie in the pool that all kernels share, calls, and prints. */
  String use() {
    StringBuilder fills = new StringBuilder();
    StringBuilder prints = new StringBuilder();
    List<String> arguments = new ArrayList<>();
    if (!draft.hasConstantSizes) {
      draft.sizes.forEach(size -> arguments.add(String.valueOf(kernel.sizes().get(size))));
    }
    draft.factors.forEach(factor -> arguments.add(factor.equals("alpha") ? "0.75" : "0.6"));
    long offset = 0;
    for (Array array : draft.arrays) {
      String place = draft.layout == Layout.GLOBAL ? array.name() : "AT(" + offset + ")";
      long bytes = array.bytes(kernel.sizes());
      offset += (bytes / LINE_BYTES + 3) * LINE_BYTES;
      if (draft.layout != Layout.GLOBAL) {
        arguments.add(place);
      }
      String format = array.type().isReal() ? "-" + array.type().bytes : "" + array.type().bytes;
      fills.append(
          "  fill(" + place + ", " + bytes + ", " + format + ", " + values(array) + ");\n");
      if (draft.written.contains(array)) {
        prints.append("  print(\"" + draft.name + "\", " + place + ", " + bytes + ");\n");
      }
    }
    String call = draft.name + "(" + String.join(", ", arguments) + ");\n";
    return fills + "  REPEAT(" + kernel.calls() + ") " + call + prints;
  }

  /** The least value, and the width of the range. */
  private String values(Array array) {
    int n = kernel.sizes().getOrDefault("n", 1);
    return switch (array.contents()) {
      case PLAIN -> array.type().isReal() ? "0.1, 0.9" : "0, 8";
      case TINY -> 0.02 / n / kernel.calls() + ", " + 0.2 / n / kernel.calls();
      case PLACES -> "0, " + n;
      case STEPS -> "1, 3";
    };
  }
}
