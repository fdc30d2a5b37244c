package dev.milestone.lab.learn.nests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Programs of loop nests to train on. A seed always gives the same one on the same kind of CPU. */
public final class NestWorkloads {
  /** The functions {@code kernel0} and up, which take nearly all of a program's time. */
  public static final int KERNELS = 10;

  private static final String WIDE_TARGET = "x86-64-v3";

  /** Declarations stand in for headers, which would take longer to compile than the kernels. */
  private static final String PRELUDE =
      """
      typedef __SIZE_TYPE__ size_t;
      typedef unsigned long long word;
      int printf(const char *, ...), abs(int);
      void *memcpy(void *, const void *, size_t);
      double sqrt(double), fabs(double), exp(double), sin(double), log1p(double);
      float sqrtf(float), fabsf(float), expf(float), sinf(float), log1pf(float);

      _Alignas(64) char pool[%d];
      #define AT(offset) (void *)(pool + offset)
      #define PLAIN _Pragma("clang loop unroll(disable) vectorize(disable)")
      #define REPEAT(calls) PLAIN for (int call = 0; call < calls; call++)

      // A negative width means reals. The values repeat, too slowly for a branch predictor to learn.
      __attribute__((noinline)) void fill(void *array, size_t bytes, int width, double least,
                                          double range) {
        static word state = 1;
        size_t step = abs(width), done = 0;
        PLAIN for (; done < bytes && done < 16381 * step; done += step) {
          state = state * 6364136223846793005u + 1442695040888963407u;
          double value = least + range * 0x1p-31 * (int)(state >> 33);
          float single = value;
          int whole = value;
          short half = whole;
          char *place = (char *)array + done;
          if (width == -8) memcpy(place, &value, 8);
          else if (width == -4) memcpy(place, &single, 4);
          else if (width == 4) memcpy(place, &whole, 4);
          else if (width == 2) memcpy(place, &half, 2);
          else *place = whole;
        }
        PLAIN for (size_t period = done; done < bytes; done += period)
          memcpy((char *)array + done, array, bytes - done < period ? bytes - done : period);
      }

      __attribute__((noinline)) void print(const char *name, void *array, size_t bytes) {
        word sum = 0, mixed = 0, next = 0;
        memcpy(&sum, (char *)array + bytes / 8 * 8, bytes %% 8);
        PLAIN for (size_t i = 0; i < bytes / 8; i++) {
          memcpy(&next, (char *)array + 8 * i, 8);
          sum += next;
          mixed += sum ^ sum >> 29;
        }
        printf("%%s %%016llx\\n", name, mixed + 3 * sum);
      }
      """
          .formatted(Kernel.MOST_BYTES + (1 << 16));

  private NestWorkloads() {}

  public static NestProgram program(long seed) {
    Dice dice = new Dice(new SplittableRandom(seed));
    String level = dice.oneIn(5) ? "-O2" : "-O3";
    boolean isWide = dice.oneIn(5) && runsWideCode();
    StringBuilder source = new StringBuilder(PRELUDE);
    StringBuilder main = new StringBuilder("\nint main(void) {\n");
    for (int k = 0; k < KERNELS; k++) {
      KernelText text = new KernelText(Kernel.draw("kernel" + k, dice, isWide ? 32 : 16));
      source.append('\n').append(text.definition());
      main.append(text.use());
    }
    return new NestProgram(
        "nests-" + seed + (isWide ? "-" + WIDE_TARGET : ""),
        source.append(main).append("}\n").toString(),
        isWide ? List.of(level, "-march=" + WIDE_TARGET) : List.of(level));
  }

  private static boolean runsWideCode() {
    try {
      return List.of(Files.readString(Path.of("/proc/cpuinfo")).split("\\s+", -1))
          .containsAll(List.of("avx2", "bmi2", "fma", "movbe", "f16c"));
    } catch (IOException e) {
      return false;
    }
  }
}
