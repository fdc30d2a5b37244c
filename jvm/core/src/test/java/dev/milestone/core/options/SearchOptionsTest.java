package dev.milestone.core.options;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options.Effort;
import dev.milestone.core.options.Options.Scope;
import dev.milestone.core.options.SearchOptions.Cooling;
import dev.milestone.core.options.SearchOptions.Crossover;
import dev.milestone.core.options.SearchOptions.Method;
import dev.milestone.core.options.SearchOptions.Mutation;
import dev.milestone.core.options.SearchOptions.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SearchOptionsTest {
  @Test
  void thePresetIsProteanAsPublished() {
    Options options = Options.parse("preset=protean");
    assertEquals(SearchOptions.PROTEAN, options.search());
    assertEquals(Scope.MODULE, options.scope());
    assertEquals(100, options.iterations());
    assertEquals(SearchOptions.DEFAULTS, Options.parse("effort=max").search());
  }

  @Test
  void singleOptionsOverrideThePresetWhereverTheyStand() {
    Options options =
        Options.parse(
            "search=genetic;cooling=linear;max-temperature=7.5;initial-sample=3;population=4;"
                + "iterations=9;preset=protean;mutation-rate=0.5;crossover-rate=0.25;"
                + "crossover=double-point;mutation=SwapTwo;patience=6;recipe-length=2");
    assertEquals(
        new SearchOptions(
            Space.SUBSEQUENCES,
            Method.GENETIC,
            Cooling.LINEAR,
            7.5,
            3,
            4,
            0.5,
            0.25,
            Crossover.DOUBLE_POINT,
            Mutation.SWAP_TWO,
            6,
            2),
        options.search());
    assertEquals(9, options.iterations());
  }

  @Test
  void aFinerScopeTakesThePresetToTheCataloguesActions() {
    assertEquals(Space.ACTIONS, Options.parse("preset=protean;scope=function").search().space());
  }

  @Test
  void noPresetUndoesAnEarlierOne() {
    assertEquals(Options.parse(""), Options.parse("preset=protean;preset=none"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"preset=protean", "search=annealing", "patience=3"})
  void aSettingOfTheSearchImpliesMaximumEffortAndContradictsAnyOther(String setting) {
    assertEquals(Effort.MAX, Options.parse(setting).effort());
    assertEquals(Options.parse(setting), Options.parse(setting + ";effort=max"));
    String message =
        assertThrows(MilestoneException.class, () -> Options.parse("effort=default;" + setting))
            .getMessage();
    assertTrue(message.contains("'" + setting.substring(0, setting.indexOf('='))), message);
    assertTrue(message.contains("effort=default"), message);
  }

  @ParameterizedTest
  @CsvSource({
    "preset=milestone, protean",
    "search=tabu, annealing",
    "crossover=triple, single-point",
    "mutation-rate=1.5, from 0 to 1",
    "population=1, from 2",
    "max-temperature=-1, from 0",
    "patience=0, from 1",
    "recipe-length=0, from 1"
  })
  void aBadSettingSaysWhatIsExpected(String text, String expected) {
    String message = assertThrows(MilestoneException.class, () -> Options.parse(text)).getMessage();
    assertTrue(message.contains(expected), message);
  }
}
