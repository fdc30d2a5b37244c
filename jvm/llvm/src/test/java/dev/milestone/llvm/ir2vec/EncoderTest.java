package dev.milestone.llvm.ir2vec;

import static dev.milestone.llvm.ir2vec.Encoder.Encoding.FLOW;
import static dev.milestone.llvm.ir2vec.Encoder.Encoding.SYMBOLIC;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.llvm.ir.IrModule;
import dev.milestone.llvm.ir.ListingBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every expected weight is worked out from the published formulas. */
class EncoderTest {
  private static final String SQUARE =
      "define i32 @f(i32 %a) { %b = add i32 %a, 1  %c = mul i32 %b, %b  ret i32 %c }";
  private static final String COUNTER =
      """
      define void @f() {
      entry: br label %loop
      loop: %i = phi i32 [0, %entry], [%n, %loop], [%d, %dead]
        %n = add i32 %i, 1
        br label %loop
      dead: %d = sub i32 %d, 1
        br label %loop
      }
      """;

  @TempDir Path folder;

  @Test
  void symbolicWeighsOpcodesTypesAndOperands() throws IOException {
    assertWeights(
        "add 1 mul 1 ret 1 integerTy 1 voidTy .5 variable .8 constant .2",
        encode(SYMBOLIC, SQUARE).function());
  }

  @Test
  void inTheFlowAnOperandIsItsDefinition() throws IOException {
    // mul counts 1 + .2, and add 1 + 2 * .2 * 1.2.
    assertWeights(
        "add 1.48 mul 1.2 ret 1 integerTy 1.34 voidTy .5 variable .296 constant .296",
        encode(FLOW, SQUARE).function());
  }

  @Test
  void aCycleIsSolvedAndUnreachableCodeLeftOut() throws IOException {
    // Both count x = 1 + .2x.
    String cycle = "phi 1.25 add 1.25 integerTy 1.25 constant .5 variable .25";
    EntityWeights weights = encode(FLOW, COUNTER, 1);
    assertWeights(cycle + " br 2 voidTy 1 label .4", weights.function());
    assertWeights(cycle + " br 1 voidTy .5 label .2", weights.loops().get(0));
    assertWeights(
        "phi 1 add 1 integerTy 1 constant .4 br 1 voidTy .5 variable .8",
        encode(SYMBOLIC, COUNTER, 1).loops().get(0));
  }

  @Test
  void aStoreKillsEarlierDefinitionsAndBothSidesOfABranchReach() throws IOException {
    String ir =
        """
        define i32 @f(i1 %c) {
          %p = alloca i32
          store i32 1, ptr %p
          br i1 %c, label %then, label %join
        then: store i32 2, ptr %p
          store i32 3, ptr %p
          br label %join
        join: %v = load i32, ptr %p
          ret i32 %v
        }
        """;
    // From the last, the stores count 1 + .24, 1 + .248 and 1 + .24 + .2496. The alloca is killed.
    assertWeights(
        "ret 1 load 1.2 store 3.9776 alloca .29792 br 2 label .6 variable .2 constant .855104"
            + " voidTy 3.4888 integerTy .6 pointerTy .14896",
        encode(FLOW, ir).function());
  }

  @Test
  void aStoreToAFieldDefinesTheWhole() throws IOException {
    String ir =
        """
        declare void @use(ptr)
        define void @f() {
          %p = alloca [2 x float]
          %q = getelementptr float, ptr %p, i64 1
          store float 1.0, ptr %q
          call void @use(ptr %p)
          unreachable
        }
        """;
    assertWeights(
        "unreachable 1 call 1 function .2 store 1.2 getelementptr .24 alloca .048 voidTy 1.6"
            + " pointerTy .144 constant .2976",
        encode(FLOW, ir).function());
  }

  @Test
  void aCallHoldsItsCalleeUnlessItIsRecursive() throws IOException {
    String ir =
        "define void @g() { ret void } define void @f() { call void @g() call void @f() ret void }";
    assertWeights("call 2 ret 1.2 voidTy 1.6 function .2", encode(FLOW, ir).function());
    assertWeights("call 2 ret 1 voidTy 1.5 function .4", encode(SYMBOLIC, ir).function());
  }

  @Test
  void aSystemThatDivergesIsDamped() throws IOException {
    String cases =
        IntStream.range(0, 9)
            .mapToObj(value -> "i32 " + value + ", label %loop")
            .collect(Collectors.joining(" "));
    String ir =
        "define void @f(i32 %a) { entry: br label %loop\nloop: %i = phi i32 [0, %entry]"
            + (", [%i, %loop]".repeat(10) + " switch i32 %a, label %loop [" + cases + "] }");
    // x = 1 + 2x would give -1; x = 1 + .8x gives 5.
    assertEquals(5, encode(FLOW, ir).function()[Entities.named("phi")], 1e-4);
  }

  @Test
  void aLongFunctionNeedsNoDeepStack() throws IOException {
    int blocks = 5_000;
    StringBuilder ir = new StringBuilder("define void @f() { %p = alloca i32 br label %b0\n");
    for (int block = 0; block < blocks; block++) {
      ir.append("b%d: load i32, ptr %%p br label %%b%d\n".formatted(block, block + 1));
    }
    ir.append("b" + blocks + ": store i32 0, ptr %p ret void }");
    float[] weights = encode(FLOW, ir.toString()).function();
    assertEquals(blocks, weights[Entities.named("load")]);
    assertEquals(0.2 * (blocks + 1), weights[Entities.named("alloca")], 1e-3);
  }

  @Test
  void tripletsHoldTypesSuccessorsAndOperands() throws IOException {
    Triplets triplets = new Triplets();
    triplets.add(Files.writeString(folder.resolve("a.ll"), SQUARE));
    List<String> facts =
        triplets.distinct().stream()
            .map(
                one ->
                    Entities.NAMES.get(one.head())
                        + one.relation()
                        + Entities.NAMES.get(one.tail()))
            .toList();
    assertEquals(10, facts.size());
    assertTrue(
        facts.containsAll(List.of("add0integerTy", "add1mul", "add2variable", "add3constant")),
        facts::toString);
  }

  /** Of the last function, with these blocks as a loop. */
  private EntityWeights encode(Encoder.Encoding encoding, String ir, int... loop)
      throws IOException {
    try (IrModule module = IrModule.read(Files.writeString(folder.resolve("a.ll"), ir))) {
      ListingBuilder listings = new ListingBuilder(module);
      Encoder encoder = new Encoder(encoding);
      int last = listings.definitions() - 1;
      for (int function = 0; function < last; function++) {
        encoder.encode(function, listings.listing(function), List.of());
      }
      return encoder.encode(last, listings.listing(last), List.of(loop));
    }
  }

  private static void assertWeights(String expected, float[] actual) {
    float[] weights = new float[Entities.COUNT];
    String[] words = expected.split(" ", -1);
    for (int word = 0; word < words.length; word += 2) {
      weights[Entities.named(words[word])] = Float.parseFloat(words[word + 1]);
    }
    assertArrayEquals(weights, actual, 1e-5f);
  }
}
