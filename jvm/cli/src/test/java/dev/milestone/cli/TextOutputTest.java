package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextOutputTest {
  @Test
  void textOfAnyLengthPassesThroughTheBufferInOrder() throws IOException {
    StringWriter expected = new StringWriter();
    StringWriter actual = new StringWriter();
    for (Writer out : new Writer[] {expected, new UnsharedWriter(actual)}) {
      try (out) {
        for (int length : new int[] {0, 1, 16_381, 16_384, 3, 16_385, 50_000, 7}) {
          out.write(",");
          out.write("0123456789".repeat(6000), 2, length);
          out.write('\n');
          out.write(new char[] {'a', 'b', 'c'}, 1, length % 3);
        }
      }
    }
    assertEquals(expected.toString(), actual.toString());
  }

  @Test
  void aNumberHasNoExponentAndNoTrailingZero() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      float value = (float) (random.nextInt(-999, 1000) * Math.pow(10, random.nextInt(-9, 9)));
      assertEquals(
          new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString(),
          RowWriter.digits(value));
    }
  }
}
