package dev.milestone.lab.corpus;

import java.util.List;
import java.util.Set;

/**
 * One entry of the manifest. In paths and flags, {@code ${root}} stands for the project's folder
 * and {@code ${corpus}} for the manifest's.
 *
 * @param root the project's folder within its origin
 * @param sources globs, relative to the root, that select the translation units
 * @param exclude globs that take files out again
 * @param every keeps every n-th of the selected files, by name, starting with the first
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
    List<String> driver,
    Set<Target> programTargets) {

  public boolean hasProgram(Target target) {
    return !driver.isEmpty() && programTargets.contains(target);
  }
}
