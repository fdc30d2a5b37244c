package dev.milestone.training.ir2vec;

import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import dev.milestone.llvm.ir2vec.Triplets;
import dev.milestone.llvm.ir2vec.Triplets.Triplet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The triplets of a sample of one split's files. As IR2Vec's were, they are compiled at all levels.
 *
 * @param files how many of each project
 */
record CorpusTriplets(Map<String, Integer> files, List<Triplet> triplets) {
  private static final List<String> LEVELS = List.of("-O3", "-O0", "-O2", "-Oz", "-O1", "-Os");

  /** A project gives files until their sources have this many bytes, or there are this many. */
  private static final long MOST_BYTES = 400_000;

  private static final int MOST_FILES = 12;

  static CorpusTriplets of(Corpus corpus, Split split, long seed, Consumer<String> log)
      throws IOException {
    Map<String, Integer> files = new TreeMap<>();
    Triplets triplets = new Triplets();
    try (Scratch scratch = Scratch.create()) {
      Path bitcode = scratch.path().resolve("unit.bc");
      for (Project project : corpus.projects(split, Target.X86_64)) {
        List<Unit> units = new ArrayList<>(corpus.units(project, Target.X86_64));
        Collections.shuffle(units, new Random(seed));
        long bytes = 0;
        int taken = 0;
        for (; taken < Math.min(units.size(), MOST_FILES) && bytes < MOST_BYTES; taken++) {
          Unit unit = units.get(taken);
          long size = Files.size(unit.source());
          bytes += size;
          // An amalgamation would take minutes to optimise.
          String level = size > MOST_BYTES ? "-O0" : LEVELS.get(taken % LEVELS.size());
          List<String> command = unit.command();
          command.addAll(List.of(level, "-emit-llvm", "-o", bitcode.toString()));
          Subprocess.in(scratch.path()).output(command);
          triplets.add(bitcode);
        }
        files.put(project.name(), taken);
        log.accept(project.name() + ": " + taken + " files");
      }
    }
    return new CorpusTriplets(files, triplets.distinct());
  }

  long occurrences() {
    return triplets.stream().mapToLong(Triplet::count).sum();
  }
}
