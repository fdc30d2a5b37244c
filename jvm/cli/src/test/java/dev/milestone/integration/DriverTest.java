package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** milestone-cc and milestone-c++ stand in for clang wherever a build calls it. */
class DriverTest extends PlanWorkbench {
  private static final String CC = "$DIST/bin/milestone-cc ";
  private static final String LOADS = "--load-pass-plugin=";

  @ParameterizedTest
  @CsvSource({
    "$DIST/bin/milestone cc,clang-19",
    "$DIST/bin/milestone c++,clang++-19",
    "'./a b/cc',clang-19",
    "'./a b/g++',clang++-19"
  })
  void everyNameGivesWhatThePluginGivesAndStartsNoJava(String driver, String clang)
      throws IOException {
    sh("mkdir 'a b'; ln -s $DIST/bin/milestone-cc 'a b/cc'; ln -s $DIST/bin/milestone-c++ a*b/");
    sh("mv a*b/milestone-c++ 'a b/g++'; mv ledger.c 'a b/the ledger.c'");
    String arguments = " -w -Oz -c 'a b/the ledger.c' -o ";
    sh(
        "strace -f -qq -e trace=execve -o trace "
            + driver.replace("a b", "a\\ b")
            + arguments
            + "1.o");
    sh(clang + " $WITH" + arguments + "2.o; " + clang + arguments + "stock.o");
    assertSameBytes("2.o", "1.o");
    assertTrue(size("1.o") < size("stock.o"));
    assertEquals(0, count(sh("cat trace").output(), "bin/java"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--version",
        "-v",
        "-dumpmachine",
        "-flto -print-prog-name=ld",
        "-print-search-dirs",
        "-cc1 -version",
        "-Werror -E ledger.c",
        "-Werror -MM ledger.c",
        "-Werror -dM -E -x c - </dev/null",
        "-Werror -fsyntax-only -- ledger.c",
        "-Werror -O0 -S -x c - -o - <ledger.c",
        "-Werror -c $P/programs/answer.S",
        "-Werror -c empty.s",
        "-Werror ledger.o -o ledger",
        "-Werror -fuse-ld=lld ledger.o -o ledger",
        "-Werror -c ledger.c -lm",
        "-c missing.c",
        "-c ledger.c -o"
      })
  void whatIsNotOptimisedGoesExactlyAsInClang(String arguments) throws IOException {
    sh("touch empty.s; clang-19 -c ledger.c");
    assertEquals(attempt("clang-19 " + arguments), attempt(CC + arguments));
  }

  @ParameterizedTest
  @CsvSource({
    "-OP,'',-O3,effort=max;",
    "-Oz -OP,effort=fast,-O3,effort=max;effort=fast",
    "-OP -Os,'',-Os,''",
    "-OP -Xlinker -O1 -MD -MT -O2,'',-O3,effort=max;",
    "-Oz @outer,'',-O3,effort=max;",
    "@outer -Oz,'',-Oz,''"
  })
  void theLastLevelWinsAndTheUsersOptionsWinOverOP(
      String flags, String options, String level, String passedOn) throws IOException {
    sh("echo @inner >outer; printf '%s\\r\\n' \"-DA='b c' -DD=e\\\\ f\" '\"-OP\"' >inner");
    String trace =
        sh("MILESTONE_OPTIONS='%s' strace -qq -v -s 999 -e trace=execve %s -### -c ledger.c %s"
                .formatted(options, CC, flags))
            .errors();
    String clang = trace.substring(trace.lastIndexOf("execve("));
    assertSays(clang, "\"MILESTONE_OPTIONS=" + passedOn + "\"");
    assertSays(clang.substring(clang.indexOf("\"-cc1\"")), "\"" + level + "\"");
    assertEquals(flags.contains("@") ? 1 : 0, count(clang, "\"A=b c\" \"-D\" \"D=e f\""), clang);
  }

  @Test
  void levelOPIsO3AtMaximumEffort() throws IOException {
    String size = "MILESTONE_OPTIONS='objective=size;iterations=14";
    quietly(size + "' " + CC + "-OP -c ledger.c");
    sh(size + ";effort=max' clang-19 $WITH -O3 -c ledger.c -o max.o");
    assertSameBytes("max.o", "ledger.o");
  }

  @ParameterizedTest
  @CsvSource({
    "-flto bitcode.o,ld.lld,true",
    "bitcode.o,ld.lld,true",
    "@link,ld.lld,true",
    "-flto=thin -fuse-ld=lld ledger.c,ld.lld,true",
    "-flto -fuse-ld=bfd bitcode.o,ld.bfd,false",
    "-flto --ld-path=/usr/bin/ld.gold bitcode.o,ld.gold,false",
    "-flto -fno-lto ledger.c,ld,false"
  })
  void aLinkUnderLtoLoadsThePluginWhereTheLinkerCan(String flags, String linker, boolean loads)
      throws IOException {
    sh(CC + "-Oz -flto -c ledger.c -o bitcode.o; echo -flto bitcode.o >link");
    String log = sh(CC + "-Werror -v -o ledger " + flags).errors().strip();
    String link = log.substring(log.lastIndexOf("\n \""));
    assertSays(link, linker + "\" ");
    assertEquals(loads, link.contains(LOADS), link);
    assertEquals("1395 0\n", sh("./ledger").output());
  }

  @ParameterizedTest
  @EnumSource(names = {"THUMBV7EM", "WASM32", "AARCH64"})
  void otherTargetsLinkUnderLto(Target target) throws IOException {
    String flags = String.join(" ", target.linkFlags(folder)).replace("-fuse-ld=lld", "");
    String log = sh(CC + "-Oz -flto -v ledger.c -o ledger " + flags).errors();
    assertEquals(target != Target.WASM32, log.contains(LOADS), log);
    if (target.canRun()) {
      String run = "'" + String.join("' '", target.runCommand(folder.resolve("ledger"))) + "'";
      assertEquals("1395 0\n", sh(run + " </dev/null").output());
    }
  }

  @Test
  void cmakeDetectsBothCompilersAndBuildsUnderLto() throws IOException {
    String log =
        sh("""
            cat >CMakeLists.txt <<END
            cmake_minimum_required(VERSION 3.20)
            project(Ledger C CXX)
            include(CheckCCompilerFlag)
            check_c_compiler_flag(-Wall KNOWS_WALL)
            add_executable(ledger ledger.c)
            set_property(TARGET ledger PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)
            END
            CC=$DIST/bin/milestone-cc CXX=$DIST/bin/milestone-c++ cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel
            cmake --build out; out/ledger
            """)
            .output();
    assertSays(
        log, "C compiler identification is Clang 19", "CXX compiler identification is Clang");
    assertSays(log, "KNOWS_WALL - Success", "1395 0");
  }

  @Test
  void aLinkNamedAfterClangDoesNotCallItself() throws IOException {
    sh("mkdir first second; ln -s $DIST/bin/milestone-cc first/clang-19");
    sh("ln -s $(command -v ccache) second/clang-19");
    sh("CCACHE_DIR=cache PATH=$PWD/first:$PWD/second:$PATH timeout 60 clang-19 ledger.c; ./a.out");
  }

  @Test
  void withoutClangItSaysWhatToInstall() throws IOException {
    Result result = attempt("mkdir bin; ln -s $(command -v readlink) bin; PATH=$PWD/bin " + CC);
    assertEquals(127, result.status());
    assertSays(result.errors(), "clang-19 is not in PATH");
  }

  @Test
  void theHelpListsThem() throws IOException {
    assertSays(sh("$DIST/bin/milestone --help").output(), "\n  cc ", "\n  c++ ", "\n  cache-key ");
  }
}
