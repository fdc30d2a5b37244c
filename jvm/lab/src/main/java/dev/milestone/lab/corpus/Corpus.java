package dev.milestone.lab.corpus;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The projects of a manifest. Asking for a project's units fetches its sources if need be.
 *
 * <pre>{@code
 * for (Unit unit : Corpus.standard().units(Split.TRAIN, Target.X86_64)) {
 *   compile(unit.command());
 * }
 * }</pre>
 */
public final class Corpus {
  private final Path manifest;
  private final Path folder;
  private final List<Project> projects;
  private final PackageCache cache;

  private Corpus(Path manifest, PackageCache cache) {
    this.manifest = manifest;
    this.projects = Manifest.read(manifest);
    this.folder = manifest.toAbsolutePath().resolveSibling(".").normalize();
    this.cache = cache;
  }

  /** The corpus that is installed with Milestone. */
  public static Corpus standard() {
    return open(Installation.current().corpusManifest());
  }

  public static Corpus open(Path manifest) {
    return open(manifest, PackageCache.standard());
  }

  public static Corpus open(Path manifest, PackageCache cache) {
    return new Corpus(manifest, cache);
  }

  /** Every project, in the manifest's order. Fetches nothing. */
  public List<Project> projects() {
    return projects;
  }

  /** The projects of a split that compile for a target. */
  public List<Project> projects(Split split, Target target) {
    return projects.stream()
        .filter(project -> project.split() == split && project.targets().contains(target))
        .toList();
  }

  public Project project(String name) {
    return projects.stream()
        .filter(project -> project.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new MilestoneException(
                    "%s has no project named %s; it has %s"
                        .formatted(manifest, name, projects.stream().map(Project::name).toList())));
  }

  public List<Unit> units(Split split, Target target) {
    return projects(split, target).stream()
        .flatMap(project -> units(project, target).stream())
        .toList();
  }

  /** A project's units, by name. A program's driver is not among them. */
  public List<Unit> units(Project project, Target target) {
    if (!project.targets().contains(target)) {
      throw new MilestoneException(
          "%s does not compile for %s; its targets are %s"
              .formatted(project.name(), target, project.targets()));
    }
    Path root = root(project);
    List<Path> names = select(project, target, root);
    return IntStream.range(0, names.size())
        .filter(index -> index % project.every() == 0)
        .mapToObj(names::get)
        .map(name -> unit(project, target, root, name.toString(), root.resolve(name)))
        .toList();
  }

  /** The project as a program that can be linked, if it is one on this target. */
  public Optional<Program> program(Project project, Target target) {
    if (!project.hasProgram(target)) {
      return Optional.empty();
    }
    Path root = root(project);
    List<Unit> driver = new ArrayList<>();
    for (String path : project.driver()) {
      Path source = root.resolve(expand(path, root));
      driver.add(unit(project, target, root, "driver/" + source.getFileName(), source));
    }
    return Optional.of(
        new Program(project.name(), target, project.language(), units(project, target), driver));
  }

  /** The folder of the project's sources. */
  public Path root(Project project) {
    Path files;
    if (project.origin() instanceof Origin.Debian debian) {
      files = cache.files(debian);
    } else if (project.origin() instanceof Origin.Npm npm) {
      files = cache.files(npm);
    } else {
      files = folder.resolve(((Origin.Folder) project.origin()).path());
    }
    Path root = files.resolve(project.root()).normalize();
    if (!Files.isDirectory(root)) {
      throw new MilestoneException(
          "%s, project %s: %s is not a folder; correct its \"origin\" or \"root\""
              .formatted(manifest, project.name(), root));
    }
    return root;
  }

  private List<Path> select(Project project, Target target, Path root) {
    // The trailing dot makes the walk enter a root that is a symbolic link.
    Path start = root.resolve(".");
    try (Stream<Path> files = Files.walk(start)) {
      List<Path> names =
          files
              .filter(Files::isRegularFile)
              .map(start::relativize)
              .filter(anyOf(project.sources()).and(anyOf(project.exclude()).negate()))
              .filter(anyOf(project.extra(target).exclude()).negate())
              .sorted()
              .toList();
      if (names.isEmpty()) {
        throw new MilestoneException(
            "%s, project %s: no file in %s matches %s; correct its \"sources\""
                .formatted(manifest, project.name(), root, project.sources()));
      }
      return names;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Predicate<Path> anyOf(List<String> globs) {
    List<PathMatcher> matchers =
        globs.stream()
            .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
            .toList();
    return path -> matchers.stream().anyMatch(matcher -> matcher.matches(path));
  }

  private Unit unit(Project project, Target target, Path root, String name, Path source) {
    List<String> flags = new ArrayList<>(target.compileFlags());
    // __FILE__ must not tell where the sources lie. Other people's warnings are not ours to mend.
    flags.add("-ffile-prefix-map=" + folder + "=corpus");
    flags.add("-ffile-prefix-map=" + root + "=" + project.name());
    flags.add("-w");
    project.flags().forEach(flag -> flags.add(expand(flag, root)));
    project.extra(target).flags().forEach(flag -> flags.add(expand(flag, root)));
    return new Unit(
        project.name(), project.split(), target, project.language(), name, source, flags);
  }

  private String expand(String text, Path root) {
    return text.replace("${root}", root.toString()).replace("${corpus}", folder.toString());
  }
}
