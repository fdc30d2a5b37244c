package dev.milestone.lab.learn.nests;

import java.util.List;

/** Programs of loop nests to train on. */
public final class NestWorkloads {
  private NestWorkloads() {}

  public static NestProgram program(long seed) {
    StringBuilder source = new StringBuilder("int printf(const char *, ...);\n");
    StringBuilder calls = new StringBuilder();
    for (int k = 0; k < 10; k++) {
      source.append(
          """
          __attribute__((noinline)) void kernel%d(int n, double a[n][n], double x[n], double y[n]) {
            for (int i = 0; i < n; i++)
              for (int j = 0; j < n; j++)
                y[i] += a[%s] * x[j];
          }
          """
              .formatted(k, (seed + k) % 2 == 0 ? "i][j" : "j][i"));
      calls.append("  for (int r = 0; r < 100; r++) kernel%d(300, a, x, y);\n".formatted(k));
    }
    source.append(
        """
        double a[300][300], x[300], y[300];
        int main(void) {
          for (int i = 0; i < 300; i++)
            for (int j = 0; j < 300; j++) x[i] = a[i][j] = 1.0 / (i + j + 1);
        %s  printf("%%a\\n", y[7]);
        }
        """
            .formatted(calls));
    return new NestProgram("nests-" + seed, source.toString(), List.of("-O3"));
  }
}
