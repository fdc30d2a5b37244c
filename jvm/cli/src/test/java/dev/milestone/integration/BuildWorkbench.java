package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.options.Options;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.CompileFlags;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.recording.Seal;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.build.Job;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.build.Variant;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.run.Binary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;

/** Copies a project of test-programs/builds to a folder whose name has a space. */
abstract class BuildWorkbench extends Workbench {
  static final String QEMU =
      "qemu-system-arm -M mps2-an386 -nodefaults -display none -nic none -chardev stdio,id=console"
          + " -semihosting-config enable=on,chardev=console -kernel ";

  /** A job's code for minimum size. */
  record Small(Seal seal, Score score, long stockBytes, String hex) implements Variant {
    static Small of(Job job) throws IOException {
      try (Compilation host =
          Compilation.start(job.command(), job.isLink(), job.folder(), job.environment())) {
        Options options = Options.parse("objective=size");
        SizeScorer scorer = new SizeScorer(host, options);
        host.attempt(host.lower(scorer.start().plan()), false);
        return new Small(
            new Seal(host, host.code(), CompileFlags.of(host), options),
            scorer.start(),
            scorer.stock().bytes(),
            HexFormat.of().formatHex(host.lastObject()));
      } catch (Unmeasurable unmeasurable) {
        throw new AssertionError(unmeasurable);
      }
    }

    @Override
    public String digest() {
      return hex;
    }

    @Override
    public byte[] object() {
      return HexFormat.of().parseHex(hex);
    }

    @Override
    public RecordedModule entry(Anchor anchor) {
      return seal.entry(
          seal.flags().origin(anchor), Objective.SIZE, score.plan(), score.bytes(), stockBytes);
    }
  }

  Path project() {
    return folder.resolve("my project");
  }

  void copy(String project) throws IOException {
    sh("cp -r $P/builds/" + project + " 'my project'");
  }

  /** Runs a script there as a user would, with our compilers at hand, and gives what it prints. */
  String inProject(String script) throws IOException {
    return sh("cd 'my project'; export PATH=$DIST/bin:$PATH CCACHE_DIR=$PWD/../ccache; " + script)
        .output();
  }

  UserBuild open(String command) throws IOException {
    return UserBuild.open(command, project(), null);
  }

  static Job job(UserBuild build, String name) {
    return build.jobs().stream()
        .filter(job -> job.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not among " + build.jobs()));
  }

  static Map<Job, Variant> small(UserBuild build, String name) throws IOException {
    return Map.of(job(build, name), Small.of(job(build, name)));
  }

  static Binary ready(Built built) {
    return assertInstanceOf(Built.Ready.class, built, built.toString()).binary();
  }

  Path writePlan(UserBuild build, Map<Job, Variant> variants) throws IOException {
    Anchor anchor = new Anchor(project().toFile());
    Path file = project().resolve("plan.json");
    new PlanFile(
            variants.values().stream().map(variant -> variant.entry(anchor)).toList(),
            true,
            build.needsFullLto())
        .write(file.toFile());
    return file;
  }

  /** Configures the firmware into out/, with a flash region of this size. */
  static String firmwareBuild(String generator, long flashBytes) {
    return "cmake -B out -G '%s' --toolchain cortex-m4.cmake -DFLASH_BYTES=%d && cmake --build out"
        .formatted(generator, flashBytes);
  }
}
