package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplerTest {
  private final Path folder;
  private final Bench bench;

  SamplerTest(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("a folder"));
    bench = new Bench(folder);
  }

  @Test
  void timesFunctionsInThreadsAndChildrenThatLeaveAbruptly() throws IOException {
    bench.runs = List.of("./program; true");
    bench.check = "true";
    Heat heat =
        heat(
            bench.compile(
                """
                void *threaded(void *unused) { SPIN(10) return 0; }
                void forked(void) { SPIN(20) _exit(0); }
                void crashing(void) { SPIN(10) abort(); }
                int main() {
                  pthread_t thread;
                  pthread_create(&thread, 0, threaded, 0);
                  pthread_join(thread, 0);
                  if (fork() == 0) forked();
                  wait(0);
                  crashing();
                }
                """,
                "-fPIE",
                "-pie"));
    assertEquals(0.010, heat.of("threaded", "main.c").seconds(), 0.005);
    assertEquals(0.020, heat.of("forked", "main.c").seconds(), 0.008);
    assertEquals(0.010, heat.of("crashing", "main.c").seconds(), 0.005);
  }

  @Test
  void tellsStaticFunctionsOfOneNameApart() throws IOException {
    String other =
        bench.source("other.c", "static void work(void) { SPIN(20) } void other(void) { work(); }");
    Heat heat =
        heat(
            bench.compile(
                "static void work(void) { SPIN(6) } void other(void); int main() { work(); other(); }",
                other,
                "-no-pie"));
    assertEquals(0.006, heat.of("work", "src/main.c").seconds(), 0.004);
    assertEquals(0.020, heat.of("work", "other.c").seconds(), 0.008);
  }

  @Test
  void samplesASharedLibraryUnderAProgramThatIsNotOurs() throws IOException {
    Binary library = bench.compile("void hot(void) { SPIN(20) }", "-shared", "-fPIC");
    library.activate();
    String host = bench.source("host.c", "void hot(void); int main() { SPIN(10) hot(); }");
    Subprocess.in(folder).output(List.of("clang-19", host, "./program", "-o", "host"));
    bench.runs = List.of("./host");
    Heat heat = heat(library);
    assertEquals(0.020, heat.of("hot", "main.c").seconds(), 0.008);
    assertEquals(0, heat.of("main", "main.c").samples());
    assertTrue(heat.elsewhere() > 0.005);
  }

  @Test
  void neitherCutsNorCountsASleep() throws IOException {
    Heat heat =
        heat(
            bench.compile(
                "int main() { SPIN(5) return usleep(40000) || cpuMilliseconds() > 30; }"));
    assertTrue(heat.seconds() < 0.03, heat.toString());
  }

  @Test
  void goesOnWithoutSamplesWhereItCannotWork() throws IOException {
    for (Binary stock :
        List.of(
            bench.compile("int main() { SPIN(3) }", "-static"),
            bench.compile(
                "void stop(int s) { _exit(9); } int main() { signal(SIGURG, stop); SPIN(3) }"))) {
      Evaluator evaluator = bench.calibrate(stock);
      assertEquals(Optional.empty(), evaluator.sample(stock, 1));
      assertEquals(Optional.empty(), evaluator.reject(stock));
      assertTrue(evaluator.notes().toString().contains("no times per function"));
    }
  }

  private Heat heat(Binary stock) throws IOException {
    Evaluator evaluator = bench.calibrate(stock);
    return evaluator.sample(stock, 2).orElseThrow(() -> new AssertionError(evaluator.notes()));
  }
}
