package dev.milestone.core.measure;

import static dev.milestone.core.measure.FunctionMeasurement.DYNAMIC_FRAME;
import static dev.milestone.core.measure.FunctionMeasurement.ENTRY;
import static dev.milestone.core.measure.StackAllowance.BARE_METAL;
import static dev.milestone.core.measure.StackAllowance.HOSTED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.measure.FunctionMeasurement.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class ComparisonTest {
  @Test
  void aStaticFunctionOffTheDeepestChainMayGrowIntoHalfOfItsSlack() {
    FunctionMeasurement main = function("main", ENTRY, 50, 16, call("deep"), call("shallow"));
    FunctionMeasurement deep = function("deep", 0, 50, 104);
    FunctionMeasurement shallow = function("shallow", 0, 50, 8);
    Reference stock = new Reference(object(main, deep, shallow), BARE_METAL);
    assertTrue(
        stock.compare(object(main, deep, function("shallow", 0, 40, 56))).keepsLimits(shallow));
    assertFalse(
        stock.compare(object(main, deep, function("shallow", 0, 40, 64))).keepsLimits(shallow));
    Comparison deeper = stock.compare(object(main, function("deep", 0, 40, 112), shallow));
    assertFalse(deeper.keepsLimits(deep));
    assertTrue(deeper.objection().isPresent());
    assertEquals(Set.of("deep"), deeper.culprits());
  }

  @Test
  void inFirmwareOnlyAnAnnotatedFunctionsOwnFrameMayDeepenAChain() {
    Reference stock = Reference.sparing(firmware(16, 24, 24), Set.of("hot"));
    assertEquals(Optional.empty(), stock.compare(firmware(16, 24 + 128, 24)).objection());
    assertTrue(stock.compare(firmware(16, 24 + 136, 24)).objection().isPresent());
    assertTrue(stock.compare(firmware(24, 64, 24)).objection().isPresent());
    // The search for the rest starts from the deeper object, and may not hide behind it.
    Reference rest = new Reference(firmware(16, 104, 24), BARE_METAL, Set.of(), Set.of(), stock);
    assertEquals(Optional.empty(), rest.compare(firmware(16, 104, 24)).objection());
    assertTrue(rest.compare(firmware(16, 104, 32)).objection().isPresent());
  }

  private static Measurement firmware(int main, int hot, int cold) {
    return object(
        function("main", ENTRY, 50, main, call("hot"), call("cold")),
        function("hot", 0, 50, hot),
        function("cold", 0, 50, cold));
  }

  @Test
  void aFunctionThatWasInlinedIsCreditedToItsCallersByTheirCalls() {
    FunctionMeasurement once = function("once", ENTRY, 100, 16, call("small"));
    FunctionMeasurement twice = function("twice", ENTRY, 100, 16, new Call("small", 2, 0, 0));
    FunctionMeasurement small = function("small", 0, 30, 8);
    Comparison comparison =
        new Reference(object(once, twice, small), HOSTED)
            .compare(object(function("once", ENTRY, 104, 16), function("twice", ENTRY, 125, 16)));
    assertEquals(10 - 4, comparison.saving(once));
    assertEquals(20 - 25, comparison.saving(twice));
    assertEquals(0, comparison.saving(small));
  }

  @Test
  void inliningMayNotDeepenTheChainToAnotherCalleeThoughTheDeepestStaysTheSame() {
    Measurement stock =
        object(
            function("main", ENTRY, 50, 16, call("buffered"), call("deep")),
            function("buffered", 0, 50, 400, call("shallow")));
    Measurement inlined = object(function("main", ENTRY, 80, 416, call("shallow"), call("deep")));
    assertEquals(
        Optional.of("a call chain from main needs too much stack"),
        objection(stock, inlined, BARE_METAL));
    assertEquals(Optional.empty(), objection(stock, inlined, HOSTED));
  }

  @Test
  void aFrameMayGrowByWhatItsCalleeNoLongerTakes() {
    Measurement stock =
        object(function("main", ENTRY, 50, 16, call("leaf")), function("leaf", 0, 50, 32));
    assertEquals(
        Optional.empty(), objection(stock, object(function("main", ENTRY, 80, 48)), BARE_METAL));
  }

  @Test
  void aRecursiveFrameGetsNoSlack() {
    assertTrue(
        objection(
                object(function("walk", ENTRY, 50, 16, call("walk"))),
                object(function("walk", ENTRY, 40, 32, call("walk"))),
                HOSTED)
            .isPresent());
  }

  @Test
  void aTailCallMustStayOne() {
    assertEquals(
        Optional.of("step loses a tail call"),
        objection(
            object(function("step", ENTRY, 50, 8, new Call("", 0, 1, 0))),
            object(function("step", ENTRY, 40, 8, call(""))),
            HOSTED));
  }

  @Test
  void aFrameOfUnknownSizeOrANewImportIsRefused() {
    FunctionMeasurement old = function("f", ENTRY, 50, 16);
    Reference stock = new Reference(object(old), HOSTED);
    for (FunctionMeasurement now :
        List.of(
            function("f", ENTRY | DYNAMIC_FRAME, 40, 16),
            function("f", ENTRY, 40, 16, call("link_error")))) {
      assertFalse(stock.compare(object(now)).keepsLimits(old));
      assertTrue(stock.compare(object(now)).objection().isPresent());
    }
  }

  @Test
  void aChainOfTwentyThousandCallsIsFollowedToItsEnd() {
    FunctionMeasurement[] chain = new FunctionMeasurement[20_000];
    for (int index = 0; index < chain.length; index++) {
      chain[index] = function("f" + index, 0, 10, 16, call("f" + (index + 1)));
    }
    assertEquals(16L * chain.length, new StackDepths(object(chain)).of("f0").get("f20000"));
  }

  @Property(seed = "2", tries = 200)
  void depthsEqualThoseOfTheDeepestPath(@ForAll long seed) {
    Random random = new Random(seed);
    FunctionMeasurement[] functions = new FunctionMeasurement[8];
    for (int index = 0; index < functions.length; index++) {
      List<Call> calls = new ArrayList<>();
      // Callees past the last function are imports.
      for (int callee = index + 1; callee < functions.length + 2; callee++) {
        if (random.nextInt(3) == 0) {
          calls.add(new Call("f" + callee, random.nextInt(2), 1, 0));
        }
      }
      functions[index] =
          function("f" + index, 0, 10, 8 * random.nextInt(9), calls.toArray(Call[]::new));
    }
    Measurement object = object(functions);
    Map<String, Long> expected = new LinkedHashMap<>();
    walk(object, functions[0], 0, expected);
    assertEquals(expected, new StackDepths(object).of("f0"));
  }

  private static void walk(
      Measurement object, FunctionMeasurement function, long depth, Map<String, Long> deepest) {
    deepest.merge(StackDepths.END, depth + function.frameBytes(), Math::max);
    for (Call call : function.calls()) {
      long below = depth + (call.ordinary() > 0 ? function.frameBytes() : 0);
      if (object.functions().containsKey(call.callee())) {
        walk(object, object.functions().get(call.callee()), below, deepest);
      } else {
        deepest.merge(call.callee(), below, Math::max);
      }
    }
  }

  private static Optional<String> objection(
      Measurement stock, Measurement candidate, StackAllowance allowance) {
    return new Reference(stock, allowance).compare(candidate).objection();
  }

  private static Call call(String callee) {
    return new Call(callee, 1, 0, 0);
  }

  private static FunctionMeasurement function(
      String name, int flags, int bytes, int frame, Call... calls) {
    return new FunctionMeasurement(
        name, flags, bytes, 0, 0, frame, 1, 1, List.of(calls), List.of());
  }

  private static Measurement object(FunctionMeasurement... functions) {
    Map<String, FunctionMeasurement> byName = new LinkedHashMap<>();
    Set<String> imports = new HashSet<>();
    for (FunctionMeasurement function : functions) {
      byName.put(function.name(), function);
      function.calls().forEach(call -> imports.add(call.callee()));
    }
    imports.removeAll(byName.keySet());
    return new Measurement(0, 0, 0, 0, imports, byName, List.of());
  }
}
