package dev.milestone.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * What one file of a plan holds.
 *
 * @param othersStock whether a compile without an entry is stock, rather than searched
 * @param fullLto whether the entries are for a build in which full LTO takes ThinLTO's place
 * @param gcc the name of the GCC whose switches the recipes are; empty if they are the plugin's
 */
public record PlanFile(
    List<RecordedModule> entries, boolean othersStock, boolean fullLto, String gcc) {
  public PlanFile(List<RecordedModule> entries, boolean othersStock, boolean fullLto) {
    this(entries, othersStock, fullLto, "");
  }

  public PlanFile(List<RecordedModule> entries) {
    this(entries, false, false);
  }

  public boolean forGcc() {
    return !gcc.isEmpty();
  }

  /** Replaces the file in one step, so that no reader and no other writer sees a part of it. */
  public void write(File file) throws IOException {
    byte[] bytes = PlanWriter.text(this).getBytes(UTF_8);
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

  /** The oldest format that holds it, so that recording again leaves a plan for size as it was. */
  int version() {
    if (forGcc()) {
      return 4;
    }
    boolean tuned = othersStock || fullLto;
    boolean budgeted = false;
    for (RecordedModule entry : entries) {
      if (!entry.models().isEmpty() || entry.isAnnotated()) {
        return 4;
      }
      budgeted |= !entry.budgets().isEmpty();
      tuned |= !entry.objective().isSize();
    }
    return budgeted ? 3 : tuned ? 2 : 1;
  }
}
