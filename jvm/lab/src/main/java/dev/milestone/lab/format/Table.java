package dev.milestone.lab.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A Markdown table, padded so that it reads in a terminal too. */
public final class Table {
  private final List<List<String>> lines = new ArrayList<>();

  public Table(List<String> headings) {
    lines.add(headings);
  }

  public Table(String... headings) {
    this(List.of(headings));
  }

  public void add(List<String> cells) {
    lines.add(cells);
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  @Override
  public String toString() {
    int[] widths =
        IntStream.range(0, lines.get(0).size())
            .map(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toArray();
    List<List<String>> all = new ArrayList<>(lines);
    all.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : all) {
      for (int column = 0; column < widths.length; column++) {
        String cell = line.get(column);
        text.append("| ").append(cell).append(" ".repeat(widths[column] - cell.length() + 1));
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
