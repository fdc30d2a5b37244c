package dev.milestone.cli;

import dev.milestone.lab.labels.RemoteRunner;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What the Spark jar calls, by name, so that a job has the command's own options and errors. */
public final class ClusterEntry {
  private ClusterEntry() {}

  /** Runs {@code explore} with a {@link RemoteRunner}, and returns its exit status. */
  public static int explore(
      String[] options, int inFlight, BiFunction<String, byte[], byte[]> cluster) {
    String[] args =
        Stream.concat(Stream.of("explore"), Arrays.stream(options)).toArray(String[]::new);
    CommandLine line = Main.commandLine("explore");
    ExploreCommand explore =
        Objects.requireNonNull(line.getSubcommands().get("explore")).getCommand();
    explore.runners = threads -> new RemoteRunner(inFlight, threads, cluster);
    return line.execute(args);
  }
}
