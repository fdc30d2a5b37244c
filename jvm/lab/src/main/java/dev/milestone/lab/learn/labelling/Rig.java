package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.learn.labelling.HotModule.Version;
import dev.milestone.lab.learn.workloads.Program;
import dev.milestone.lab.learn.workloads.Source;
import dev.milestone.lab.run.Heat;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A workload that is being labelled: its stock objects, its waiting compilers, and its links. */
final class Rig implements AutoCloseable {
  private final Program program;
  private final boolean takesCycles;
  private final Path scratch;
  private final Path cache;
  private final Map<String, HotModule> modules = new LinkedHashMap<>();
  private final Map<String, Path> objects = new LinkedHashMap<>();
  private final Map<String, ObjectCode> codes = new HashMap<>();
  private final Map<String, String> definers = new HashMap<>();
  private int files;

  /** The cache keeps stock's objects from one campaign to the next. */
  Rig(Program program, boolean takesCycles, Path scratch, Path cache) {
    this.program = program;
    this.takesCycles = takesCycles;
    this.scratch = scratch;
    this.cache = cache.toAbsolutePath();
  }

  Program program() {
    return program;
  }

  boolean has(String module) {
    return program.sources().stream().anyMatch(source -> source.name().equals(module));
  }

  /** Starts the source's compiler if need be. */
  HotModule module(String name) {
    return modules.computeIfAbsent(
        name,
        unused ->
            new HotModule(
                program.sources().stream()
                    .filter(source -> source.name().equals(name))
                    .findFirst()
                    .orElseThrow(),
                takesCycles));
  }

  /** Compiles what is not yet compiled, and links stock. */
  Path linkStock() throws IOException {
    for (Source source : program.sources()) {
      boolean isResident = program.sources().size() == 1 || modules.containsKey(source.name());
      Path object = isResident ? write(module(source.name()).stock().object()) : cached(source);
      objects.put(source.name(), object);
      ObjectCode code = ObjectCode.read(Files.readAllBytes(object), source.name());
      codes.put(source.name(), code);
      code.functions()
          .forEach(
              (function, body) -> {
                if (!body.isLocal()) {
                  definers.putIfAbsent(function, source.name());
                }
              });
    }
    return link(Map.of());
  }

  /** Known once stock is linked. */
  ObjectCode stockCode(Source source) {
    return Objects.requireNonNull(codes.get(source.name()));
  }

  /** A function's time in a run. Of several copies of an inline function, the first runs. */
  double seconds(Heat heat, Source source, String function) {
    ObjectCode.Body body = stockCode(source).functions().get(function);
    boolean runs = body == null || body.isLocal() || source.name().equals(definers.get(function));
    return runs ? heat.of(function, source.file().toString()).seconds() : 0;
  }

  Path linkVersions(Map<String, Version> versions) throws IOException {
    Map<String, byte[]> replaced = new HashMap<>();
    versions.forEach((name, version) -> replaced.put(name, version.object()));
    return link(replaced);
  }

  /** Links stock with these objects in place of its own. */
  Path link(Map<String, byte[]> replaced) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(program.language().clang(), "-fuse-ld=lld", "-Wl,--threads=1"));
    for (Map.Entry<String, Path> object : objects.entrySet()) {
      byte[] other = replaced.get(object.getKey());
      command.add((other == null ? object.getValue() : write(other)).toString());
    }
    Path executable = fresh("");
    command.addAll(program.linkFlags());
    command.addAll(List.of("-o", executable.toString()));
    Subprocess.Result result = Subprocess.in(program.folder()).run(command);
    if (result.status() != 0) {
      throw new MilestoneException(
          "it does not link; name the sources of one program, and the libraries that it needs:\n"
              + result.errors().strip());
    }
    return executable;
  }

  /** The key is the preprocessed text, so that an edited header is noticed. */
  private Path cached(Source source) throws IOException {
    Subprocess tools = Subprocess.in(source.folder());
    String text = tools.output(HotModule.command(source, "-E", "-o", "-"));
    Path object = cache.resolve(Digest.of(source.command() + text) + ".o");
    if (!Files.exists(object)) {
      // Clang renames its output into place, so a kill leaves no half of an object.
      Files.createDirectories(cache);
      tools.output(HotModule.command(source, "-o", object.toString()));
    }
    return object;
  }

  private Path write(byte[] object) throws IOException {
    return Files.write(fresh(".o"), object);
  }

  /** All of one length, so that no build starts with its stack somewhere else. */
  private Path fresh(String suffix) {
    return scratch.resolve("build-%06d%s".formatted(files++, suffix));
  }

  @Override
  public void close() {
    modules.values().forEach(HotModule::close);
  }
}
