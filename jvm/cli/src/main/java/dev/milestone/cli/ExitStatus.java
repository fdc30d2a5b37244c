package dev.milestone.cli;

/** How any subcommand may end. Scripts rely on the numbers. */
enum ExitStatus {
  DONE(0, "done"),
  FAILED(1, "an error, or a check that failed"),
  USAGE(2, "a command line that was not understood"),
  OVER_BUDGET(3, "tune found no plan that keeps the budgets");

  final int code;
  final String meaning;

  ExitStatus(int code, String meaning) {
    this.code = code;
    this.meaning = meaning;
  }
}
