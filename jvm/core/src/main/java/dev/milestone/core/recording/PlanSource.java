package dev.milestone.core.recording;

import dev.milestone.core.MilestoneException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What {@code plan=} names: a recorded folder, or one file with any number of modules. */
public final class PlanSource {
  private final File path;
  private final boolean isFolder;

  /** The one file, with only the entries for sources of the compile's name, once it was read. */
  private PlanFile whole = new PlanFile(List.of());

  public PlanSource(Path plan) {
    path = plan.toFile().getAbsoluteFile();
    if (!path.exists()) {
      throw new MilestoneException(
          "the plan "
              + path
              + " is missing; record it first, or give plan= the absolute path of a plan");
    }
    isFolder = path.isDirectory();
  }

  public Anchor anchor() {
    return new Anchor(isFolder ? path : new File(path, ".."));
  }

  /** The entry of this very origin, if it can be had without a look at any other. */
  public List<RecordedModule> own(Origin origin) {
    File file = new File(path, origin.fileName());
    return isFolder && file.exists() ? fitting(file, origin, false) : List.of();
  }

  /**
   * The entries for sources of this name, the likeliest first. In a folder no other file is read.
   *
   * @param anyFlags whether entries recorded under other flags will do
   */
  public List<RecordedModule> candidates(Origin origin, boolean anyFlags) {
    List<RecordedModule> entries = new ArrayList<>();
    String prefix = anyFlags ? origin.namePrefix() : origin.flagsPrefix();
    for (File file : isFolder ? filesOf(path, prefix) : List.of(path)) {
      for (RecordedModule entry : fitting(file, origin, anyFlags)) {
        int likeness = Match.likeness(entry.origin(), origin);
        int at = entries.size();
        while (at > 0 && Match.likeness(entries.get(at - 1).origin(), origin) < likeness) {
          at--;
        }
        entries.add(at, entry);
      }
    }
    return entries;
  }

  /** After {@link #candidates}: whether a compile that no entry fits is to be stock. */
  public boolean leavesOthersStock() {
    return whole.othersStock();
  }

  /** After {@link #candidates}: whether a file has an entry for this source, under any flags. */
  public boolean names(Origin origin) {
    for (RecordedModule entry : whole.entries()) {
      if (entry.origin().source().equals(origin.source())) {
        return true;
      }
    }
    return false;
  }

  private List<RecordedModule> fitting(File file, Origin origin, boolean anyFlags) {
    List<RecordedModule> entries = new ArrayList<>();
    PlanFile plan = readUnlessGone(file, origin.name());
    whole = isFolder ? whole : plan;
    for (RecordedModule entry : plan.entries()) {
      if (entry.origin().target().equals(origin.target())
          && (anyFlags || entry.origin().flags().equals(origin.flags()))) {
        entries.add(entry);
      }
    }
    return entries;
  }

  /** A compile that records at the same time may have removed a stale file. */
  static PlanFile readUnlessGone(File file, String name) {
    try {
      PlanFile plan = PlanReader.read(file, name);
      if (plan.forGcc()) {
        throw new MilestoneException(
            "the plan "
                + file
                + " was tuned for GCC, and this is LLVM; give plan= that file and build with milestone-cc, or tune again without --compiler gcc");
      }
      return plan;
    } catch (MilestoneException failure) {
      if (file.exists()) {
        throw failure;
      }
      return new PlanFile(List.of());
    }
  }

  static List<File> filesOf(File folder, String prefix) {
    String[] names = folder.list();
    if (names == null) {
      throw new MilestoneException(
          "cannot list the plan folder " + folder + "; check its permissions");
    }
    int count = 0;
    for (String name : names) {
      if (name.startsWith(prefix) && name.endsWith(".json")) {
        names[count++] = name;
      }
    }
    Arrays.sort(names, 0, count);
    List<File> files = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      files.add(new File(folder, names[index]));
    }
    return files;
  }
}
