package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever it runs, a compile gives the same bytes, prints nothing and leaves nothing. */
class EnvironmentTest extends Workbench {
  private static final String COMPILE = " clang-19 -Oz $WITH -c $CALCULATOR";
  private static final Result SILENCE = new Result(0, "", "");

  @Test
  void twentyCompilesUnderMakeJ16WithOneOrEightThreadsInOtherFoldersAgree() throws IOException {
    compileSmaller("clang-19 -Oz $CALCULATOR");
    sh(COMPILE + " -o usual.o");
    assertEquals(
        SILENCE,
        sh(
            """
            cat >Makefile <<'END'
            RUNS := $(foreach threads,1 8,$(foreach run,0 1 2 3 4 5 6 7 8 9,$(threads)/$(run)))
            all: $(RUNS)
            $(RUNS): ; mkdir -p $@ && cd $@ && \\
              MILESTONE_OPTIONS=threads=$(@D) clang-19 -Oz "$$WITH" -c "$$CALCULATOR"
            END
            make -s -j16"""));
    List<String> objects = sh("ls */*/calculator.o").output().lines().toList();
    assertEquals(20, objects.size());
    for (String object : objects) {
      assertSameBytes("usual.o", object);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "taskset -c $(grep -oP 'Cpus_allowed_list:\\s*\\K\\d+' /proc/self/status)",
        "prlimit --as=$((512 << 20))",
        "prlimit --data=$((512 << 20))",
        "prlimit --stack=$((1 << 20))",
        "prlimit --stack=unlimited",
        "prlimit --nofile=64",
        "env -i PATH=$PATH",
        "env HOME=/nowhere TMPDIR=/proc TMP=/proc",
        "env LC_ALL=tr_TR.ISO-8859-9 JAVA_HOME=/nowhere CLASSPATH=/nowhere",
        "env JAVA_TOOL_OPTIONS='-Xmx1k -javaagent:none.jar' _JAVA_OPTIONS=-verbose",
        "echo -XX:NoSuchFlag >.hotspotrc; env JDK_JAVA_OPTIONS=-bad _JAVA_LAUNCHER_DEBUG=1",
        "exec <&-;"
      })
  void aHostileEnvironmentChangesNothing(String prefix) throws IOException {
    sh(COMPILE + " -o usual.o");
    assertEquals(SILENCE, sh(prefix + COMPILE + " -o ours.o"));
    assertSameBytes("usual.o", "ours.o");
  }

  @Test
  void aReadOnlyCopyWithSpacesAndAccentsInItsPathWorksForAUserWithNoHome() throws IOException {
    sh(COMPILE + " -o usual.o");
    // Root may write anywhere, so root runs the compile as nobody.
    assertEquals(
        SILENCE,
        sh(
            """
            tree=$'M\\xc3\\xaflest\\xc3\\xb6ne tools' work=$'mes donn\\xc3\\xa9es'
            mkdir $tree $work
            tar -C $DIST --exclude='pytorch*' -c lib | tar -C $tree -x
            cp $CALCULATOR $work; cp -r $tree/lib/milestone/models $work/$work
            chmod -R a+rX,a-w $tree; chmod a+rx .; chmod -R a+rwX $work
            user=(); ((EUID)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
            cd $work
            "${user[@]}" env -i PATH=$PATH MILESTONE_OPTIONS=models=$work \\
              clang-19 -Oz -fpass-plugin=../$tree/lib/libmilestone.so -c $PWD/calculator.c
            cd ..; mv $work/calculator.o ours.o; chmod -R u+w $tree; rm -r $tree $work"""));
    assertSameBytes("usual.o", "ours.o");
  }

  @Test
  void standardInputAndOutputCarryOnlyTheProgram() throws IOException {
    assertEquals(SILENCE, sh("clang-19 -Oz $WITH -x c -c - -o - <$CALCULATOR | cat >ours.o"));
    sh("clang-19 -Oz $WITH -x c -c - -o usual.o <$CALCULATOR");
    assertSameBytes("usual.o", "ours.o");
  }

  @Test
  void aConfigureScriptsProbesGetStocksAnswers() throws IOException {
    String probe = "echo 'char %1$s(); int main() { return %1$s(); }' | clang-19 -Oz $WITH -x c -";
    assertEquals(SILENCE, sh(probe.formatted("getpid")));
    assertSays(attempt(probe.formatted("no_such_function")).errors(), "undefined");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void aSignalStopsASearchAtOnceAndLeavesNoFile(String signal) throws IOException {
    // The search would take an hour. Unless the signal ends it, timeout kills it, and gives 137.
    Result result =
        attempt(
            "MILESTONE_OPTIONS='effort=max;iterations=100000' timeout -k 3 -s %s 3"
                    .formatted(signal)
                + COMPILE);
    assertEquals(new Result(124, "", ""), result);
    assertEquals("", sh("ls -A").output());
  }

  @Test
  void aCompileStartsNoProgramOpensNoSocketAndWritesOnlyItsOutput() throws IOException {
    String calls =
        "%process,%network,open,openat,creat,mkdir,mkdirat,link,linkat,symlink,symlinkat";
    sh("mkdir out; strace -f -qq -o trace -e trace=" + calls + COMPILE + " -o out/ours.o");
    String trace = sh("cat trace").output();
    assertTrue(trace.contains("libjvm.so") && trace.contains("policy.onnx"), "the plugin ran");
    assertEquals(1, count(trace, "execve(at)?\\("), "only clang itself");
    List<String> suspects =
        trace
            .lines()
            .filter(line -> line.matches("\\d+ +\\w+\\(.*"))
            .filter(line -> !line.matches("\\d+ +(execve|exit\\w*|tgkill)\\(.*|.*CLONE_THREAD.*"))
            .filter(line -> !line.matches("\\d+ +open(at)?\\(.*O_RDONLY.*"))
            // The JVM sets which of its own mappings a core dump would hold.
            .filter(line -> !line.matches(".*\"(out/ours.*|/proc/self/coredump_filter)\".*"))
            .toList();
    assertEquals(List.of(), suspects);
    assertEquals("ours.o\n", sh("ls -A out").output());
  }
}
