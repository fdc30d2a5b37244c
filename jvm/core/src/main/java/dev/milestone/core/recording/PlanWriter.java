package dev.milestone.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes plans as JSON, in a fixed order and with one function to a line, so that they diff. */
public final class PlanWriter {
  /** Names the layout, the fingerprints, and the limits that a sealed entry is known to keep. */
  public static final int VERSION = 1;

  static final String OBJECTIVE = "size";

  private static final FormattingStyle ONE_LINE =
      FormattingStyle.COMPACT.withSpaceAfterSeparators(true);

  private PlanWriter() {}

  /** Replaces the file in one step, so that no reader and no other writer sees a part of it. */
  public static void write(File file, List<RecordedModule> modules) throws IOException {
    byte[] bytes = text(modules).getBytes(UTF_8);
    File draft;
    do {
      draft = new File(file.getParentFile(), "." + file.getName() + "." + System.nanoTime());
    } while (!draft.createNewFile());
    try {
      try (OutputStream out = new FileOutputStream(draft)) {
        out.write(bytes);
      }
      if (!draft.renameTo(file)) {
        throw new IOException("the old file cannot be replaced");
      }
    } finally {
      draft.delete();
    }
  }

  static String text(List<RecordedModule> modules) throws IOException {
    Map<String, RecordedModule> ordered = new TreeMap<>();
    for (RecordedModule module : modules) {
      ordered.put(module.origin().source() + "\n" + module.origin().fileName(), module);
    }
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setFormattingStyle(FormattingStyle.PRETTY);
    json.beginObject().name("version").value(VERSION).name("modules").beginArray();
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
    json.name("objective").value(OBJECTIVE);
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
      endLine(json.name("recipe").value(each.getValue().recipe().toString()));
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
