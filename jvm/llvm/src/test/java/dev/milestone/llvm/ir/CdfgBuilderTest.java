package dev.milestone.llvm.ir;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.EdgeKind;
import dev.milestone.core.graph.Edges;
import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CdfgBuilderTest {
  private static final String LOOP =
      """
      declare void @print(i32, ...)
      define i32 @sum(i32 %n) {
      entry:
        %limit = mul i32 %n, 1000                         ; 0
        br label %loop                                    ; 1
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]      ; 2
        %next = call i32 @step(i32 %i)                    ; 3
        %more = icmp slt i32 %next, %limit                ; 4
        br i1 %more, label %loop, label %done             ; 5
      done:
        tail call void (i32, ...) @print(i32 1000, i32 -1) ; 6
        ret i32 %next                                     ; 7
      }
      define internal i32 @step(i32 %x) noinline {
        %y = add i32 %x, 4                                ; 8
        %z = add i32 %x, 4                                ; 9
        ret i32 %y                                        ; 10
      }
      """;

  private static final String CPP =
      """
      struct Guard { ~Guard(); };
      int risky(int);
      template <class T> static T twice(T x) { return x + x; }
      int run(int *values, int n, int (*hook)(int)) {
        Guard guard;
        int total = 0, scratch[40];
        for (int i = 0; i < n; i++)
          for (int j = 0; j < i; j++)
            switch (values[j]) {
              case 1: case 2: case 9: total += hook(twice(j)); break;
              case 5: scratch[j] = risky(total); break;
              default: asm volatile("" ::: "memory");
            }
        try { return risky(scratch[n]) + total; } catch (int code) { return code; }
      }
      """;

  @TempDir Path folder;

  @Test
  void edgesFollowControlDataAndCalls() throws IOException {
    Cdfg graph = build(LOOP);
    assertEquals(
        Set.of("0>1", "1>2", "2>3", "3>4", "4>5", "5>2", "5>6", "6>7", "8>9", "9>10"),
        edges(graph, EdgeKind.CONTROL));
    assertEquals(
        Set.of("3>2", "2>3", "3>4", "0>4", "4>5", "3>7", "8>10"), edges(graph, EdgeKind.DATA));
    assertEquals(Set.of("3>8"), edges(graph, EdgeKind.CALL));
  }

  @Test
  void definedFunctionsComeInModuleOrderWithTheirTraits() throws IOException {
    int local = FunctionTrait.LOCAL.mask() | FunctionTrait.NOINLINE.mask();
    assertEquals(
        List.of(
            new GraphFunction("sum", 0, 8, 0, 1, 0), new GraphFunction("step", 8, 11, local, 1, 1)),
        build(LOOP).functions());
  }

  @Test
  void aFunctionPassedAsAnArgumentHasItsAddressTaken() throws IOException {
    Cdfg graph = build("define void @f(ptr %p) {\n call void @f(ptr @f)\n ret void\n}");
    assertTrue(graph.functions().get(0).has(FunctionTrait.ADDRESS_TAKEN));
    assertEquals(1, graph.functions().get(0).callers());
  }

  @Test
  void nodesSayWhatBearsOnCodeSize() throws IOException {
    Cdfg graph = build(LOOP);
    assertEquals(Opcode.ICMP, graph.opcode(4));
    assertEquals(TypeClass.I1, graph.type(4));
    assertEquals(TypeClass.I32, graph.operandType(4));
    assertEquals(CallKind.LOCAL, graph.callKind(3));
    assertEquals(CallKind.EXTERNAL, graph.callKind(6));
    assertEquals(List.of(0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0), column(graph, NodeField.LOOP_DEPTH));
    assertEquals(List.of(2, 1, 2, 1, 2, 2, 2, 0, 2, 2, 0), column(graph, NodeField.OPERANDS));
    assertEquals(List.of(1, 0, 1, 3, 1, 0, 0, 0, 1, 0, 0), column(graph, NodeField.USES));
    assertEquals(
        List.of(11, 0, 1, 0, 0, 0, 11, 0, 4, 4, 0), column(graph, NodeField.CONSTANT_BITS));
    assertEquals(
        List.of(2, 0, 1, 0, 0, 0, 2, 0, 2, 2, 0), column(graph, NodeField.CONSTANT_REPEATS));
    assertEquals(List.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0), column(graph, NodeField.TWINS));
    assertEquals(List.of(0, 1, 1, 1, 2, 1, 1, 0, 1, 1, 0), column(graph, NodeField.LIVE_VALUES));
    assertEquals(List.of(0), having(graph, NodeTrait.USED_IN_DEEPER_LOOP));
    assertEquals(List.of(0, 3), having(graph, NodeTrait.LIVE_ACROSS_CALL));
    assertEquals(List.of(4), having(graph, NodeTrait.SIGNED_COMPARISON));
    assertEquals(List.of(6), having(graph, NodeTrait.VARIADIC_CALL));
    assertEquals(List.of(6), having(graph, NodeTrait.TAIL_CALL));
  }

  @Test
  void loopDepthCountsNestedAndIrreducibleLoopsButNotUnreachableOnes() throws IOException {
    Cdfg graph =
        build(
            """
            define void @f(i1 %c) {
            entry: br label %outer
            outer: br label %inner
            inner: br i1 %c, label %inner, label %latch
            latch: br i1 %c, label %outer, label %fork
            fork:  br i1 %c, label %left, label %right
            left:  br label %right
            right: br i1 %c, label %left, label %exit
            dead:  br i1 %c, label %dead, label %inner
            exit:  ret void
            }
            """);
    assertEquals(List.of(0, 1, 2, 1, 0, 1, 1, 0, 0), column(graph, NodeField.LOOP_DEPTH));
  }

  @Test
  void scalableVectorsAndHugeIntegersAreDescribed() throws IOException {
    Cdfg graph =
        build(
            """
            define i128 @f(i128 %x) {
              %v = alloca { <vscale x 4 x i32>, <vscale x 4 x i32> }
              %y = add i128 %x, 1267650600228229401496703205376
              ret i128 %y
            }
            """);
    assertEquals(List.of(1, 65, 0), column(graph, NodeField.CONSTANT_BITS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-Oz"})
  void debugInformationChangesNothing(String level) throws Exception {
    Cdfg plain = compile(level, "-g0");
    assertTrue(IntStream.range(0, plain.nodes()).anyMatch(n -> plain.opcode(n) == Opcode.INVOKE));
    assertTrue(column(plain, NodeField.LOOP_DEPTH).contains(2));
    assertArrayEquals(plain.toBytes(), compile(level, "-g").toBytes());
    assertArrayEquals(
        plain.toBytes(),
        compile(level, "-g", "-mllvm", "--write-experimental-debuginfo-iterators-to-bitcode=false")
            .toBytes());
  }

  @Test
  @Timeout(60)
  void aFunctionOfSixtyThousandInstructionsInDeeplyNestedLoopsNeedsNoStack() throws IOException {
    int loops = 20_000;
    StringBuilder ir = new StringBuilder("define void @f(i1 %c, i32 %v0) {\n br label %h1\n");
    for (int i = 1; i <= loops; i++) {
      ir.append(
          "h%d: %%v%d = add i32 %%v%d, 1\n br label %%%s\n"
              .formatted(i, i, i - 1, i < loops ? "h" + (i + 1) : "l" + i));
    }
    for (int i = loops; i >= 1; i--) {
      ir.append("l%d: br i1 %%c, label %%h%d, label %%l%d\n".formatted(i, i, i - 1));
    }
    Cdfg graph = build(ir.append("l0: ret void\n}").toString());
    assertEquals(3 * loops + 2, graph.nodes());
    assertEquals(Cdfg.FIELD_LIMIT, graph.field(2 * loops, NodeField.LOOP_DEPTH));
    assertEquals(2, graph.field(3 * loops - 1, NodeField.LOOP_DEPTH));
  }

  @Test
  @Timeout(60)
  void twentyThousandFunctionsKeepTheirCallEdges() throws IOException {
    int count = 20_000;
    StringBuilder ir = new StringBuilder();
    for (int i = 0; i < count; i++) {
      ir.append(
          "define void @f%d() {\n call void @f%d()\n ret void\n}\n".formatted(i, (i + 1) % count));
    }
    Cdfg graph = build(ir.toString());
    assertEquals(count, graph.edges(EdgeKind.CALL).size());
    assertEquals(0, graph.callee(count - 1));
    assertFalse(graph.functions().stream().anyMatch(function -> function.callers() != 1));
  }

  private Cdfg build(String ir) throws IOException {
    return build(Files.writeString(folder.resolve("a.ll"), ir));
  }

  private static Cdfg build(Path file) {
    try (IrModule module = IrModule.read(file)) {
      return CdfgBuilder.build(module);
    }
  }

  private Cdfg compile(String... flags) throws Exception {
    Files.writeString(folder.resolve("a.cpp"), CPP);
    List<String> command = new ArrayList<>(List.of("clang-19", "-emit-llvm", "-c", "a.cpp"));
    command.addAll(List.of(flags));
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());
    return build(folder.resolve("a.bc"));
  }

  private static Set<String> edges(Cdfg graph, EdgeKind kind) {
    Edges edges = graph.edges(kind);
    return IntStream.range(0, edges.size())
        .mapToObj(e -> edges.from(e) + ">" + edges.to(e))
        .collect(Collectors.toSet());
  }

  private static List<Integer> column(Cdfg graph, NodeField field) {
    return IntStream.range(0, graph.nodes()).mapToObj(node -> graph.field(node, field)).toList();
  }

  private static List<Integer> having(Cdfg graph, NodeTrait trait) {
    return IntStream.range(0, graph.nodes())
        .filter(node -> graph.has(node, trait))
        .boxed()
        .toList();
  }
}
