package dev.milestone.lab.corpus;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One entry of the manifest. In paths and flags, {@code ${root}} stands for the project's folder
 * and {@code ${corpus}} for the manifest's.
 *
 * @param root the project's folder within its origin
 * @param sources globs, relative to the root, that select the translation units
 * @param exclude globs that take files out again
 * @param every keeps every n-th of the selected files, by name, starting with the first
 * @param extras what some targets add to {@code flags} and {@code exclude}
 * @param driver the sources that make a program of the units; empty if there is no program
 * @param programTargets the targets on which that program links
 */
public record Project(
    String name,
    Split split,
    Language language,
    String license,
    Origin origin,
    String root,
    List<String> sources,
    List<String> exclude,
    int every,
    List<String> flags,
    Set<Target> targets,
    Map<Target, Extra> extras,
    List<String> driver,
    Set<Target> programTargets) {

  /** Flags and excluded files that hold on one target alone. */
  public record Extra(List<String> flags, List<String> exclude) {}

  public Extra extra(Target target) {
    return extras.getOrDefault(target, new Extra(List.of(), List.of()));
  }

  public boolean hasProgram(Target target) {
    return !driver.isEmpty() && programTargets.contains(target);
  }
}
