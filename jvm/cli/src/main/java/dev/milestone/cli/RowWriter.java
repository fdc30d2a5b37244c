package dev.milestone.cli;

import com.google.gson.stream.JsonWriter;
import dev.milestone.core.outside.Role;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes rows of numbers as they come, as CSV or as JSON. */
final class RowWriter {
  private final Writer out;
  private final List<String> names;
  private final int width;
  private final boolean isJson;
  private final int version;
  private final CSVPrinter csv;
  private final JsonWriter json;

  /** The keys say what a row describes and what was measured, and the columns are the model's. */
  static RowWriter ofModel(Writer out, boolean isJson, List<String> keys, List<String> columns)
      throws IOException {
    return new RowWriter(out, isJson, Role.VERSION, null, keys, columns);
  }

  /** Rows that have a scope are for people too, so their JSON is indented. */
  RowWriter(
      Writer out,
      boolean isJson,
      int version,
      @Nullable String scope,
      List<String> keys,
      List<String> columns)
      throws IOException {
    this.out = out;
    this.version = version;
    this.isJson = isJson;
    names = Stream.concat(keys.stream(), columns.stream()).toList();
    width = columns.size();
    csv = new CSVPrinter(out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').build());
    json = new JsonWriter(out);
    if (isJson) {
      json.setIndent(scope == null ? "" : " ");
      json.beginObject().name("version").value(version);
      if (scope != null) {
        json.name("scope").value(scope);
      }
      json.name("rows").beginArray();
    } else {
      csv.print("version");
      csv.printRecord(names);
    }
  }

  /** A key is a text or a number. NaN, for a label that was not measured, is empty or null. */
  void add(List<Object> keys, float[] row) throws IOException {
    if (!isJson) {
      csv.print(version);
      for (Object key : keys) {
        csv.print(
            key instanceof Number number ? digits(number.floatValue()) : inert(key.toString()));
      }
      // Numbers need no quoting, and the printer's search for a need would take most of the time.
      for (int column = 0; column < width; column++) {
        out.append(',').write(Objects.requireNonNullElse(digits(row[column]), ""));
      }
      csv.println();
      return;
    }
    json.beginObject();
    for (int index = 0; index < keys.size(); index++) {
      json.name(names.get(index));
      if (keys.get(index) instanceof Number number) {
        json.jsonValue(digits(number.floatValue()));
      } else {
        json.value(keys.get(index).toString());
      }
    }
    for (int column = 0; column < width; column++) {
      json.name(names.get(keys.size() + column)).jsonValue(digits(row[column]));
    }
    json.endObject();
  }

  void end() throws IOException {
    if (isJson) {
      json.endArray().endObject().flush();
      out.write('\n');
    }
  }

  static @Nullable String digits(float value) {
    if ((Math.abs(value) > 1e-3f && Math.abs(value) < 1e7f) || value == 0) {
      // Here Java writes no exponent, and nearly every feature lies here.
      return value == (int) value ? Integer.toString((int) value) : Float.toString(value);
    }
    return Float.isFinite(value)
        ? new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString()
        : null;
  }

  /**
   * A spreadsheet runs a cell that starts like a formula, even in quotes. An apostrophe stops that,
   * and a name's own is doubled so that taking one off always gives the name.
   */
  private static String inert(String text) {
    boolean safe = text.isEmpty() || (text.charAt(0) > ' ' && "=+-@'".indexOf(text.charAt(0)) < 0);
    return safe ? text : "'" + text;
  }
}
