package dev.milestone.lab.bench;

import dev.milestone.lab.format.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A table with a column for the project of each build. */
final class ProjectTable {
  private final Table table;

  ProjectTable(List<Build.Measured> builds) {
    table = new Table(line("row", builds, Build.Measured::project));
  }

  void add(String heading, List<Build.Measured> builds, Function<Build.Measured, Object> cell) {
    table.add(line(heading, builds, cell));
  }

  private static List<String> line(
      String heading, List<Build.Measured> builds, Function<Build.Measured, Object> cell) {
    List<String> cells = new ArrayList<>(List.of(heading));
    builds.forEach(build -> cells.add(cell.apply(build).toString()));
    return cells;
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
