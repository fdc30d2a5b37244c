package dev.milestone.core.recording;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import dev.milestone.core.goal.Budget;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;

/** Writes plans as JSON, in a fixed order and with one function to a line, so that they diff. */
final class PlanWriter {
  private static final FormattingStyle ONE_LINE =
      FormattingStyle.COMPACT.withSpaceAfterSeparators(true);

  private PlanWriter() {}

  static String text(PlanFile plan) throws IOException {
    Map<String, RecordedModule> ordered = new TreeMap<>();
    for (RecordedModule module : plan.entries()) {
      ordered.put(module.origin().source() + "\n" + module.origin().fileName(), module);
    }
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setFormattingStyle(FormattingStyle.PRETTY);
    json.beginObject().name("version").value(plan.version());
    if (plan.forGcc()) {
      json.name("compiler").value(plan.gcc());
    }
    if (plan.othersStock()) {
      json.name("others").value("stock");
    }
    if (plan.fullLto()) {
      json.name("lto").value("full");
    }
    json.name("modules").beginArray();
    for (RecordedModule module : ordered.values()) {
      write(module, json);
    }
    json.endArray().endObject();
    return text + "\n";
  }

  private static void write(RecordedModule module, JsonWriter json) throws IOException {
    Origin origin = module.origin();
    json.beginObject().name("source").value(origin.source()).name("target").value(origin.target());
    json.name("flags").value(origin.flags()).name("variant").value(origin.variant());
    json.name("objective").value(module.objective().toString());
    if (!module.budgets().isEmpty()) {
      json.name("budgets").value(Budget.options(module.budgets()));
    }
    if (!module.models().isEmpty()) {
      json.name("models").value(module.models());
    }
    RecordedModule.Measured measured = module.measured();
    if (measured != null) {
      beginLine(json.name("measured"));
      json.name("bytes").value(measured.bytes()).name("stock_bytes").value(measured.stockBytes());
      endLine(json.name("seal").value(measured.seal()));
    }
    json.name("recipe").value(module.module().toString()).name("functions").beginObject();
    for (Map.Entry<String, RecordedModule.Function> each : module.functions().entrySet()) {
      beginLine(json.name(each.getKey()));
      json.name("code").value(each.getValue().code());
      json.name("recipe").value(each.getValue().recipe().toString());
      if (!each.getValue().counts().isEmpty()) {
        json.name("counts").value(each.getValue().counts());
      }
      endLine(json);
    }
    json.endObject().endObject();
  }

  private static void beginLine(JsonWriter json) throws IOException {
    json.beginObject().setFormattingStyle(ONE_LINE);
  }

  private static void endLine(JsonWriter json) throws IOException {
    json.endObject().setFormattingStyle(FormattingStyle.PRETTY);
  }
}
