package dev.milestone.core.recording;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What {@code record=} names, as one compile sees it. Each origin has a file of its own. */
public final class PlanFolder {
  private final File folder;
  private final Anchor anchor;
  private final Origin origin;
  private final File file;

  /** A link's source is its output, which is missing after any clean. */
  private final boolean isLink;

  /** Makes the folder, and refuses before any search to replace a file that it cannot read. */
  public PlanFolder(Path path, CompileFlags flags) {
    folder = path.toFile().getAbsoluteFile();
    // Of two compiles that make the same folders at once, one can fail half-way.
    for (int tries = path.getNameCount(); tries >= 0 && !folder.isDirectory(); tries--) {
      folder.mkdirs();
    }
    if (!folder.isDirectory()) {
      throw unwritable(folder.exists() ? "it is not a folder" : "it cannot be created");
    }
    isLink = flags.isLink();
    anchor = new Anchor(folder);
    origin = flags.origin(anchor);
    file = new File(folder, origin.fileName());
    PlanSource.readUnlessGone(file, origin.name());
  }

  public Origin origin() {
    return origin;
  }

  /** Replaces this origin's entry, and the one that its source left behind if it was moved. */
  public void save(RecordedModule entry) {
    boolean mayHaveMoved = !file.exists() && !isLink;
    try {
      new PlanFile(List.of(entry.withOrigin(origin))).write(file);
    } catch (IOException failure) {
      throw unwritable(FileFault.cause(failure));
    }
    for (File other :
        mayHaveMoved ? PlanSource.filesOf(folder, origin.flagsPrefix()) : List.<File>of()) {
      if (!other.equals(file) && isLeftBehind(other, entry)) {
        other.delete();
      }
    }
  }

  /** Removes this origin's entry, since it now compiles as stock. */
  public void forget() {
    if (!file.delete() && file.exists()) {
      throw unwritable(file.getName() + " cannot be removed");
    }
  }

  private boolean isLeftBehind(File other, RecordedModule entry) {
    List<RecordedModule> entries = PlanSource.readUnlessGone(other, origin.name()).entries();
    if (entries.size() != 1) {
      return false;
    }
    RecordedModule old = entries.get(0);
    int shared = 0;
    for (String function : old.functions().keySet()) {
      shared += entry.functions().containsKey(function) ? 1 : 0;
    }
    return 2 * shared > old.functions().size()
        && !old.origin().source().equals(origin.source())
        && anchor.isGone(old.origin().source());
  }

  private MilestoneException unwritable(String cause) {
    return new MilestoneException(
        "cannot record in " + folder + ": " + cause + "; give record= a folder that you can write");
  }
}
