package dev.milestone.lab.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PrintedTimeTest {
  @Test
  void readsUnitsInsideOrAfterTheGroup() {
    Map.of(
            "2",
            2.0,
            "2ms",
            2e-3,
            "2 µs",
            2e-6,
            "2 usec",
            2e-6,
            "2e3 ns",
            2e-6,
            "2 Seconds",
            2.0,
            "2 microseconds",
            2e-6,
            "2 min",
            120.0,
            "2 msgs",
            2.0)
        .forEach(
            (text, seconds) ->
                assertEquals(seconds, read("t=([0-9e]+)", "t=" + text).seconds(), 1e-12, text));
    assertEquals(0.5, read("t=(.*)$", "t=500 ms\r\n").seconds(), 1e-12);
  }

  @Test
  void leavesOnlyTheTimeOutOfTheDigest() {
    String digest = read("t=([0-9.]+)", "a t=900 ms b\nc").finish().digest();
    assertEquals(digest, read("t=([0-9.]+)", "a t=1.1 s b\nc").finish().digest());
    assertNotEquals(digest, read("t=([0-9.]+)", "a t=900 ms B\nc").finish().digest());
  }

  @Test
  void findsATimeInTheMiddleOfALongOutput() {
    String filler = "x".repeat(200_000) + "\n";
    assertEquals(3, read("t=(\\d)", filler + "t=1 t=2\n" + filler).seconds());
  }

  /** Feeds the text in pieces that split its lines and characters. */
  private static PrintedTime read(String pattern, String text) {
    var time = new PrintedTime(Pattern.compile(pattern));
    byte[] bytes = (text + "\n").getBytes(UTF_8);
    for (int i = 0; i < bytes.length; i += 5) {
      time.accept(Arrays.copyOfRange(bytes, i, Math.min(bytes.length, i + 5)));
    }
    return time;
  }
}
