package dev.milestone.lab.differential;

import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Random loop nests. Each runs with many sizes, 0 among them, on arrays that lie apart, coincide or
 * overlap, and with rows that overlap or run backwards. The program prints a checksum of the bits.
 */
public record NestPrograms(long seed) implements Source {
  private static final String HEAD =
      """
      #include <stdio.h>
      #include <string.h>
      typedef %s T;
      typedef %s INDEX;
      #define HALF ((T)%s)
      #define ROOT(x) (T)__builtin_sqrt(__builtin_fabs(x))
      #define AT(array, row, column) %s
      enum { ROW = 48, ARRAY = 2500 };
      volatile unsigned seen;
      int order[ROW];

      __attribute__((noinline)) T nest(int n, int m, INDEX w, T *a, T *b, T *c) {
        T out = 1;
      """;

  private static final String TAIL =
      """
        return out;
      }

      static T pool[3 * ARRAY + 200];

      __attribute__((optnone)) static void run(int n, int m, int w, int b, int c) {
        unsigned state = 1, sum = 0;
        for (int i = 0; i < sizeof pool / sizeof *pool; i++) {
          state = state * 1664525 + 1013904223;
          pool[i] = (T)0.5 ? (T)(state >> 8) / (T)(1 << 27) : (T)(state >> 12);
          order[i % ROW] = state >> 28;
        }
        T *a = pool + (w < 0 ? 2300 : 250);
        pool[0] = nest(n, m, w, a, a + b, a + c);
        for (int i = 0; i < sizeof pool / sizeof *pool; i++) {
          unsigned words[2] = {0, 0};
          if (pool[i] == pool[i]) // The bits of a NaN are unspecified.
            memcpy(words, pool + i, sizeof *pool);
          sum = (((sum << 5 | sum >> 27) ^ words[0]) * 2654435761u ^ words[1]) * 40503;
        }
        printf("%d %d %d %d %d: %08x %u\\n", n, m, w, b, c, sum, seen);
      }

      int main(void) {
        static const int sizes[][2] = {{19, 17}, {0, 5}, {7, 0}, {1, 1}, {8, 16}, {16, 3}};
        static const int places[][2] = {{0, 2 * ARRAY}, {1, 2 * ARRAY}, {ROW, 3 * ROW + 1},
                                        {ARRAY, 0}, {ARRAY, ARRAY}, {13 * ROW, 12 * ROW + 12}};
        for (int i = 0; i < 6; i++) {
          run(sizes[i][0], sizes[i][1], ROW, ARRAY, 2 * ARRAY);
          run(13, 10, ROW, places[i][0], places[i][1]);
        }
        run(13, 10, 13, ARRAY, 2 * ARRAY);
        run(13, 10, 3, ARRAY, 2 * ARRAY);
        run(13, 10, BACKWARDS, ARRAY, 2 * ARRAY);
        return 0;
      }
      """;

  private static final List<String> ELEMENTS =
      List.of("double", "double", "float", "unsigned", "unsigned long long", "unsigned char");

  private static final String VARIABLE_LENGTH = "((T(*)[w])array)[row][column]";

  private static final List<String> ADDRESSES =
      List.of(
          VARIABLE_LENGTH,
          "array[(INDEX)(row) * w + (INDEX)(column)]",
          "array[(INDEX)(row) * ROW + (INDEX)(column)]");

  @Override
  public Optional<Subject> subject(int number, Target target, Path scratch) throws IOException {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number).split();
    String element = ELEMENTS.get(random.nextInt(ELEMENTS.size()));
    boolean isReal = !element.startsWith("unsigned");
    String address = ADDRESSES.get(random.nextInt(ADDRESSES.size()));
    // Rows of a fixed length must start from the front of their arrays.
    String backwards = address.contains("* w") ? "-ROW" : "1";
    String name = seed + "-" + number + ".c";
    Path source =
        Files.writeString(
            scratch.resolve(name),
            HEAD.formatted(
                    element, random.nextBoolean() ? "int" : "long", isReal ? "0.3" : "3", address)
                + new RandomNest(random, isReal).write()
                + TAIL.replace("BACKWARDS", backwards));
    List<String> flags = new ArrayList<>(target.compileFlags());
    flags.addAll(List.of("-w", random.nextBoolean() ? "-fno-math-errno" : "-fmath-errno"));
    // Stock itself rounds a contracted multiply-add once or twice, as its operands are known or
    // not.
    flags.add(random.nextBoolean() ? "-ffp-contract=on" : "-ffp-contract=off");
    return Optional.of(
        new Subject(
            new Unit("nests", Split.TEST, target, Language.C, name, source, flags), List.of()));
  }
}
