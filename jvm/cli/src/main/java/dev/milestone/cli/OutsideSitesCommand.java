package dev.milestone.cli;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.core.search.SiteLabel;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone outside sites}. */
@Command(
    name = "sites",
    description = "Writes an inliner's rows, with the measured bytes that overruling LLVM saves.",
    footer = {"%nExample:", "  milestone outside sites -o sites.csv -- clang-19 -Oz -c a.c"})
final class OutsideSitesCommand implements Runnable {
  private static final List<String> KEYS =
      List.of("file", "caller", "callee", "site", SiteTable.ALONE, SiteTable.TOGETHER);

  @Option(
      names = "--evaluations",
      paramLabel = "N",
      description = "The most to spend on the labels of one compile; 0 for none.")
  private int evaluations = 30;

  @Option(names = "--brief", description = "Leave out the columns caller_* and callee_*.")
  private boolean isBrief;

  @Mixin private CompilesOption compiles = new CompilesOption();
  @Mixin private TextOutput output = new TextOutput();
  @Mixin JsonOption json = new JsonOption();

  @Override
  public void run() {
    output.write("the calls", compiles.inputs(), this::write);
  }

  private void write(Writer out) throws IOException {
    List<String> columns = isBrief ? SiteRows.SITE_COLUMNS : SiteRows.COLUMNS;
    RowWriter table = RowWriter.ofModel(out, json.isOn(), KEYS, columns);
    compiles.forEach(
        (file, clang) -> {
          SiteRows rows = new SiteRows(clang, columns);
          for (SiteLabel label : SiteLabel.of(clang, evaluations)) {
            CallSite call = label.call();
            table.add(
                List.of(
                    file,
                    call.caller(),
                    call.callee(),
                    call.site(),
                    label.alone(),
                    label.together()),
                rows.of(call));
          }
          out.flush();
        });
    table.end();
  }
}
