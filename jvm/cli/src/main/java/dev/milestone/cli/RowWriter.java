package dev.milestone.cli;

import com.google.gson.stream.JsonWriter;
import dev.milestone.core.outside.Role;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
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
    List<Object> cells = new ArrayList<>(keys);
    for (int column = 0; column < width; column++) {
      cells.add(row[column]);
    }
    if (!isJson) {
      csv.print(version);
      csv.printRecord(
          cells.stream()
              .map(
                  cell -> cell instanceof Number number ? digits(number) : inert(cell.toString())));
      return;
    }
    json.beginObject();
    for (int index = 0; index < cells.size(); index++) {
      json.name(names.get(index));
      if (cells.get(index) instanceof Number number) {
        json.jsonValue(digits(number));
      } else {
        json.value(cells.get(index).toString());
      }
    }
    json.endObject();
  }

  void end() throws IOException {
    if (isJson) {
      json.endArray().endObject().flush();
      out.write('\n');
    }
  }

  private static @Nullable String digits(Number number) {
    return Float.isFinite(number.floatValue())
        ? new BigDecimal(Float.toString(number.floatValue())).stripTrailingZeros().toPlainString()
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
