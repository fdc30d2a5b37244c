package dev.milestone.core.ir2vec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VocabularyFileTest {
  private static final String TEXT = "cmpxchg:[1, 2]\nvoidTy:[3e-1, -4]\nvariable:[5, 6]\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        TEXT,
        "\uFEFFcmpxchg:[1,2],\r\n\r\nvoidTy: [0.3, -4.0],\r\nuserop1:[0, 0],\r\nvariable:[5, 6]",
        "{\"cmpxchg\": [1, 2], \"voidTy\": [0.3, -4], \"variable\": [5, 6]}",
        "\uFEFF {\"Opcodes\": {\"AtomicCmpXchg\": [1, 2]}, \"Types\": {\"VoidTy\": [0.3, -4]},\r\n"
            + " \"Arguments\": {\"Variable\": [5, 6]}}",
        "{\"version\": 1, \"provenance\": {\"seed\": 1}, \"entities\": {\"cmpxchg\": [1.0, 2.0],"
            + " \"voidTy\": [0.3, -4.0], \"variable\": [5.0, 6.0]}}"
      })
  void everyFormatReadsTheSame(String text) {
    SeedVocabulary read = parse(text);
    byte[] written = VocabularyFile.toBytes(read, "null");
    float[] weights = new float[Entities.COUNT];
    weights[Entities.named("cmpxchg")] = 1;
    weights[Entities.named("voidTy")] = 10;
    weights[Entities.LABEL] = 100;
    assertArrayEquals(new float[] {504, 562}, read.embed(weights), 1e-4f);
    assertArrayEquals(read.embed(weights), VocabularyFile.parse("ours", written).embed(weights));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          add:[1, 2];;sub:[1]                  | line 3 (sub) has 1 numbers, and the first 2
          add:[1, 2];sub:[1, 2                 | line 2 is not of the form
          add:[1, x]                           | line 1 (add) holds 'x'
          add:[1, NaN]                         | line 1 (add) holds 'NaN'
          add:[1e30]                           | line 1 (add) holds '1e30'
          add:[1];Add:[2]                      | line 2 (Add) repeats
          plus:[1]                             | names no opcode
          ;                                    | names no opcode
          {"add": [1], "sub": []}              | the entity sub has 0 numbers
          {"add": [1],;"sub": 3}               | wrong at line 2
          {"Opcodes": {"Add": [1,;2            | truncated or wrong at line 2
          {"add": [1]} {}                      | wrong at line 1
          {"version": 2, "entities": "other"}  | has version 2
          """)
  void aMalformedFileIsRefusedWithThePlace(String text, String cause) {
    assertRefused(() -> parse(text.replace(';', '\n')), "mine.txt", cause);
  }

  @Test
  void aMissingEntityIsNamedOnceCodeUsesIt() {
    float[] weights = new float[Entities.COUNT];
    weights[Entities.VARIABLE] = 1;
    parse(TEXT).require(weights, "f");
    weights[Entities.named("freeze")] = 1;
    assertRefused(() -> parse(TEXT).require(weights, "f"), "no vector for freeze, which f uses");
  }

  @Test
  void withoutTheShippedFileTheErrorNamesThePackage(@TempDir Path home) {
    assertRefused(
        () -> VocabularyFile.shipped(new Installation(home)), "milestone-training", "--vocabulary");
  }

  @Test
  void theShippedVocabularyIsCompleteAt300Dimensions() {
    Path root = Path.of(System.getProperty("milestone.root"));
    SeedVocabulary shipped = VocabularyFile.read(root.resolve("extras/ir2vec/vocabulary.json"));
    assertEquals(300, shipped.dimension());
    assertEquals(Entities.COUNT, shipped.vectors().size());
  }

  private static SeedVocabulary parse(String text) {
    return VocabularyFile.parse("mine.txt", text.getBytes(UTF_8));
  }

  private static void assertRefused(Executable action, String... parts) {
    String message = String.valueOf(assertThrows(MilestoneException.class, action).getMessage());
    assertTrue(Arrays.stream(parts).allMatch(message::contains), message);
  }
}
