package dev.milestone.lab.run;

/** Takes one stream of a command as it arrives. */
interface Sink {
  void accept(byte[] chunk);

  /** Called once, after the last chunk. */
  Output finish();
}
