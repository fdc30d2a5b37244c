package dev.milestone.inference;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.outside.ModelFile;
import dev.milestone.core.outside.Role;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A user's model can neither hold a compile up nor take all the memory. */
class ModelWatchTest {
  private static void assertRefused(Duration time, int bytes, String words) {
    ModelWatch watch = new ModelWatch(new ModelFile(Role.INLINER, Path.of("m.onnx")), time, 64);
    CompletableFuture<Integer> end = new CompletableFuture<>();
    MilestoneException refusal =
        assertThrows(
            MilestoneException.class,
            () -> watch.run(() -> ByteBuffer.allocateDirect(bytes).putInt(end.join())));
    end.complete(0);
    assertTrue(String.valueOf(refusal.getMessage()).contains(words), refusal.getMessage());
    assertTrue(watch.isBusy());
  }

  @Test
  void workThatDoesNotEndIsRefused() {
    assertRefused(Duration.ofMillis(50), 4, "m.onnx is refused: expected an answer within");
  }

  @Test
  void workThatTakesTooMuchMemoryIsRefused() {
    assertRefused(Duration.ofMinutes(1), 128 << 20, "at most 64 MiB");
  }
}
