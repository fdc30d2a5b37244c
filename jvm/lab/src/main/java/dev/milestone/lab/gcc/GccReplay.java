package dev.milestone.lab.gcc;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.Origin;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.core.recording.RecordedModule;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives one compile its switches from a plan. gcc-pass.bash runs it for every file of a build, so a
 * compile that is exactly what was tuned meets no lambda and no stream.
 */
public final class GccReplay {
  private final File plan;
  private final Cc1 cc1;
  private final File folder = new File("").getAbsoluteFile();

  private GccReplay(File plan, Cc1 cc1) {
    this.plan = plan;
    this.cc1 = cc1;
  }

  /**
   * Prints the switches, a line each.
   *
   * @param arguments the plan; the tuner's folder of receipts, or an empty word; and cc1's command
   */
  public static void main(String[] arguments) {
    Cc1 cc1 = new Cc1(List.of(arguments).subList(2, arguments.length));
    try {
      GccReplay replay = new GccReplay(new File(arguments[0]).getAbsoluteFile(), cc1);
      RecordedModule entry = replay.entry().orElse(null);
      if (entry != null) {
        System.out.println(String.join("\n", cc1.switches(entry.module())));
        if (!arguments[1].isEmpty()) {
          new PlanFile(List.of(entry), true, false, "gcc")
              .write(new File(arguments[1], Digest.of(entry.toString()) + ".json"));
        }
      }
    } catch (MilestoneException | IOException failure) {
      System.err.println("milestone: error: " + failure.getMessage());
      System.exit(1);
    }
  }

  /** The entry to carry out, with only the switches that this compile may take. */
  private Optional<RecordedModule> entry() throws IOException {
    Origin origin = cc1.origin(new Anchor(new File(plan, "..")), "");
    List<RecordedModule> fitting = new ArrayList<>();
    boolean isNamed = false;
    for (RecordedModule entry : PlanReader.read(plan, origin.name()).entries()) {
      requireCatalogued(entry);
      boolean isOwn = entry.origin().source().equals(origin.source());
      isNamed |= isOwn;
      if (entry.origin().flags().equals(origin.flags())) {
        boolean isExact = isOwn && entry.origin().variant().equals(origin.variant());
        fitting.add(isExact ? 0 : fitting.size(), entry);
      }
    }
    if (cc1.leftStockBy().isPresent()) {
      return Optional.empty();
    }
    if (fitting.isEmpty()) {
      if (isNamed) {
        warn("was tuned under other flags; compiled as stock");
      }
      return Optional.empty();
    }
    Preprocessed input = Preprocessed.of(cc1, folder, Map.of());
    for (RecordedModule entry : fitting) {
      RecordedModule.Measured measured = entry.measured();
      if (measured != null
          && measured.seal().equals(input.seal(origin, entry.module()))
          && cc1.allowed(entry.module()).equals(entry.module())) {
        return Optional.of(entry);
      }
    }
    for (RecordedModule entry : fitting) {
      if (entry.origin().source().equals(origin.source())) {
        return measured(entry, input.compiler());
      }
    }
    return Optional.empty();
  }

  /** A plan is data. It must not be able to load a plugin, or to loosen the language. */
  private void requireCatalogued(RecordedModule entry) {
    for (String name : entry.module().actions()) {
      if (Switches.named(name) == null) {
        throw new MilestoneException(
            ("the plan " + plan + " gives " + entry.origin().source() + " the switch '" + name)
                + "', which is not one of Milestone's; restore the plan, or tune again");
      }
    }
  }

  /** Holds a stale entry to the limits, and for size to stock's bytes. */
  private Optional<RecordedModule> measured(RecordedModule entry, String compiler)
      throws IOException {
    List<String> assembler = new ArrayList<>(List.of("as"));
    for (String width : List.of("16", "32", "x32")) {
      if (cc1.words().contains("-m" + width)) {
        assembler.add(width.equals("x32") ? "--x32" : "--32");
      }
    }
    String change =
        entry.origin().target().equals(compiler)
            ? "or its entry has changed since it was tuned"
            : "was tuned with " + entry.origin().target() + ", and this is " + compiler;
    GccFile file;
    try {
      file = new GccFile(new GccCompile(cc1, assembler, folder.toPath(), Map.of()));
    } catch (MilestoneException failure) {
      // If the source is at fault, the real compile will say so.
      warn(change + "; it cannot be measured, and is compiled as stock");
      return Optional.empty();
    }
    boolean forSize = entry.objective().isSize();
    long most = forSize ? file.stock().measurement().bytes() : Long.MAX_VALUE;
    Recipe recipe = file.allowed(entry.module());
    if (file.attempt(recipe, forSize ? StackAllowance.HOSTED : StackAllowance.HOSTED_FAST)
        .filter(product -> product.measurement().bytes() <= most)
        .isEmpty()) {
      warn(change + "; its switches now add bytes or break a limit, so it is compiled as stock");
      return Optional.empty();
    }
    warn(change + "; its switches were checked and are used, but tune again for the full gain");
    return Optional.of(
        new RecordedModule(
            entry.origin(), entry.objective(), List.of(), "", null, recipe, entry.functions()));
  }

  private void warn(String words) {
    System.err.println("milestone: warning: " + cc1.source() + " " + words);
  }
}
