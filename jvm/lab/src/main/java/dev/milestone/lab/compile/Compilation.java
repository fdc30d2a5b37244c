package dev.milestone.lab.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.features.Insight;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.host.Code;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import dev.milestone.lab.compile.Channel.Outcome;
import dev.milestone.lab.compile.Channel.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A clang process, stopped before its first optimisation. Plans are measured inside it, by the
 * plugin's own engine and with the compile's own settings.
 *
 * <pre>{@code
 * try (Compilation clang = Compilation.start(List.of("clang-19", "-Oz", "-c", "a.c"))) {
 *   SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
 *   clang.finish(SizeSearch.run(scorer, proposer, 4).plan());
 * }
 * }</pre>
 */
public final class Compilation implements Host, AutoCloseable {
  private final List<String> command;
  private final Process process;
  private final Channel channel;
  private final CompletableFuture<String> errors = new CompletableFuture<>();
  private final HostFacts facts;
  private final Outline outline;

  private Compilation(List<String> command, Process process) {
    this.command = command;
    this.process = process;
    channel = Channel.over(process.getInputStream(), process.getOutputStream());
    Thread collector = new Thread(this::collectErrors, "clang-errors");
    // A compile that was never closed must not keep the JVM alive. It ends when its pipe does.
    collector.setDaemon(true);
    collector.start();
    try {
      facts = HostFacts.read(channel.receive());
    } catch (IOException gone) {
      throw failure();
    }
    outline = Outline.read(ask(request(Request.OUTLINE)));
  }

  /** Starts a clang command for one source, at -O1 or above, that writes nothing to stdout. */
  public static Compilation start(List<String> command) throws IOException {
    return start(command, false, Path.of("."), Map.of());
  }

  /** The same in any folder and with more variables. A link must be lld's, by clang's driver. */
  public static Compilation start(
      List<String> command, boolean isLink, Path folder, Map<String, String> environment)
      throws IOException {
    List<String> withPlugin = new ArrayList<>(command);
    Path plugin = Installation.current().labPlugin();
    withPlugin.add((isLink ? "-Wl,--load-pass-plugin=" : "-fpass-plugin=") + plugin);
    ProcessBuilder builder = new ProcessBuilder(withPlugin).directory(folder.toFile());
    builder.environment().putAll(environment);
    return new Compilation(List.copyOf(command), builder.start());
  }

  @Override
  public HostFacts facts() {
    return facts;
  }

  @Override
  public Outline outline() {
    return outline;
  }

  private record Digests(String module, Map<String, String> functions) implements Code {}

  public Code code() {
    WireReader answer = ask(request(Request.CODE));
    Digests code = new Digests(answer.text(), new HashMap<>());
    for (int left = answer.count(); left > 0; left--) {
      code.functions().put(answer.text(), answer.text());
    }
    return code;
  }

  /** The module before any optimisation. */
  public byte[] bitcode() {
    return ask(request(Request.BITCODE)).rest();
  }

  /** The graph of the module before any optimisation. */
  public Cdfg inputGraph() {
    return Cdfg.fromBytes(ask(request(Request.GRAPH)).rest());
  }

  @Override
  public Attempt attempt(byte[] steps, Views views) {
    WireReader answer =
        ask(
            request(Request.ATTEMPT)
                .bytes(steps)
                .flag(views.graph())
                .flag(views.states())
                .flag(views.cycles())
                .flag(views.ir2vec()));
    return switch (Outcome.valueOf(answer.text())) {
      case MEASURED ->
          new Attempt.Measured(
              answer.bytes(),
              views.graph() ? Cdfg.fromBytes(answer.bytes()) : null,
              Insight.read(answer));
      case REFUSED -> new Attempt.Refused(answer.text());
      case FAULT -> throw new CandidateFault(answer.text());
    };
  }

  @Override
  public Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec) {
    WireReader answer = ask(request(Request.STATES).bytes(steps).flag(withIr2Vec));
    if (Outcome.valueOf(answer.text()) == Outcome.FAULT) {
      throw new CandidateFault(answer.text());
    }
    return Insight.read(answer).states();
  }

  /** The object of the last attempt, so that one compile can serve many plans. */
  public byte[] lastObject() {
    return ask(request(Request.OBJECT)).rest();
  }

  /** Lets the compile go on under the plan, and waits until it has written its output. */
  public void finish(Plan plan) {
    try {
      channel.send(request(Request.FINISH).raw(lower(plan)));
    } catch (IOException gone) {
      throw failure();
    }
    if (process.onExit().join().exitValue() != 0) {
      throw failure();
    }
  }

  /** What the compile wrote to standard error. Waits until it has ended. */
  public String diagnostics() {
    return errors.join();
  }

  /** Ends an unfinished compile, which then writes no output. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
    process.onExit().join();
  }

  private static WireWriter request(Request request) {
    return new WireWriter().text(request.name());
  }

  private WireReader ask(WireWriter request) {
    try {
      channel.send(request);
      return channel.receive();
    } catch (IOException gone) {
      throw failure();
    }
  }

  private void collectErrors() {
    try {
      errors.complete(new String(process.getErrorStream().readAllBytes(), UTF_8));
    } catch (IOException closed) {
      errors.complete("");
    }
  }

  private MilestoneException failure() {
    return new MilestoneException(
        "`%s` ended with status %d:\n%s"
            .formatted(
                String.join(" ", command),
                process.onExit().join().exitValue(),
                errors.join().strip()));
  }
}
