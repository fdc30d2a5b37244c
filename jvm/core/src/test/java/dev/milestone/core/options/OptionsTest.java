package dev.milestone.core.options;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.options.Options.Effort;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OptionsTest {
  @Test
  void noOptionsLeaveTheObjectiveToTheCompile() {
    Options options = Options.parse(";");
    assertNull(options.objective());
    assertEquals(Effort.DEFAULT, options.effort());
    assertEquals(4, options.iterations());
  }

  @Test
  void caseSpacesAndLineEndsDoNotMatter() {
    assertEquals(
        Options.parse("objective=size;effort=fast;max-stack=1.5"),
        Options.parse(" Objective = SIZE ;;\r\n\r\neffort=Fast\r\nMAX-STACK= 1.5 ;"));
  }

  @Test
  void aPathKeepsItsCaseSpacesAndEqualsSigns() {
    assertEquals(Path.of("/My Models/a=b"), Options.parse("models=/My Models/a=b").models());
  }

  @ParameterizedTest
  @CsvSource({
    "mu=1, size",
    "objective=mu=0, speed",
    "mu=0.5, mu=0.5",
    "objective=speed;mu=1, size",
    "mu=1;objective=energy, energy"
  })
  void theLastObjectiveWins(String text, String expected) {
    assertEquals(Objective.parse(expected), Options.parse(text).objective());
  }

  @ParameterizedTest
  @CsvSource({
    "efort=max, unknown option 'efort'",
    "efort=max, did you mean 'effort'?",
    "max_size=1, did you mean 'max-size'?",
    "effort=fsat, did you mean 'fast'?",
    "objective=sped, did you mean 'speed'?",
    "effort, needs a value",
    "effort=most, bad value 'most'",
    "objective=blend, bad value 'blend'",
    "mu=2, bad value '2'",
    "mu=NaN, bad value 'NaN'",
    "iterations=0, bad value '0'",
    "threads=1.5, bad value '1.5'",
    "max-stack=0.5, bad value '0.5'",
    "max-energy=2J, a compile runs nothing",
    "max-time=0, 'max-time'",
    "scorer=oracle, 'scorer'"
  })
  void aBadOptionIsNamed(String text, String cause) {
    String message = assertThrows(MilestoneException.class, () -> Options.parse(text)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Property(seed = "1", tries = 300)
  void anySeedIsReadExactly(@ForAll long seed) {
    assertEquals(seed, Options.parse("seed=" + seed).seed());
  }
}
