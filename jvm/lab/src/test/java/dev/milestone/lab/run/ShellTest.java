package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ShellTest {
  /** Leaves a background child and a daemon in a session of its own, and notes who they are. */
  private static final String SPAWN =
      "sleep 100 & echo $! >child; setsid sh -c 'echo $$ >d; mv d daemon; exec sleep 100' &"
          + " until [ -e daemon ]; do sleep 0.01; done";

  @TempDir Path folder;

  @Test
  void givesStatusStreamsAndTime() throws IOException {
    Shell.Result result =
        new Shell(folder)
            .run("cat; echo $A; echo b >&2; sleep 0.1; exit 3", Map.of("A", "a"), Shell.NO_LIMIT);
    assertEquals("exited with status 3", result.ending());
    assertEquals("a\nb", result.transcript());
    assertTrue(result.wallNanos() >= 100e6 && result.cpuNanos() < 50e6, result.toString());
  }

  @Test
  void namesACrash() throws IOException {
    assertEquals("crashed (SIGSEGV)", run("kill -SEGV $$").ending());
  }

  @Test
  void keepsTheEndsOfALongOutputAndDigestsAllOfIt() throws IOException {
    Output output = run("seq 400000").output();
    assertEquals(2688895, output.bytes());
    assertTrue(output.text().startsWith("1\n2\n") && output.text().endsWith("\n400000\n"));
    assertTrue(output.text().length() < 200_000);
    assertNotEquals(output.digest(), run("seq 400000 | sed s/^200000/200001/").output().digest());
  }

  @Test
  void stopsEndlessOutputAtTheLimit() throws IOException {
    assertTrue(new Shell(folder).run("yes", Map.of(), Duration.ofMillis(100)).timedOut());
  }

  @Test
  void endsWhatACommandLeavesRunning() throws IOException {
    assertTrue(run(SPAWN).succeeded());
    assertFalse(anyAlive());
  }

  @Test
  void endsACommandWhoseJvmIsKilled() throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Dmilestone.home=" + System.getProperty("milestone.home"),
                "-cp",
                System.getProperty("java.class.path"),
                Waiter.class.getName(),
                folder.toString())
            .start();
    try {
      while (!Files.exists(folder.resolve("daemon"))) {
        Thread.sleep(10);
      }
      assertTrue(anyAlive());
    } finally {
      jvm.destroyForcibly();
    }
    while (anyAlive()) {
      Thread.sleep(10);
    }
  }

  /** A JVM that waits for a command that hangs. */
  static final class Waiter {
    public static void main(String[] arguments) throws IOException {
      new Shell(Path.of(arguments[0])).run(SPAWN + "; wait", Map.of(), Shell.NO_LIMIT);
    }

    private Waiter() {}
  }

  private Shell.Result run(String command) throws IOException {
    return new Shell(folder).run(command, Map.of(), Shell.NO_LIMIT);
  }

  private boolean anyAlive() throws IOException {
    for (String name : List.of("child", "daemon")) {
      long process = Long.parseLong(Files.readString(folder.resolve(name)).strip());
      if (ProcessHandle.of(process).isPresent()) {
        return true;
      }
    }
    return false;
  }
}
