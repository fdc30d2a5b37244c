package dev.milestone.lab.counts;

/** What a run's work is counted in. Mirrors native/CountWork.cpp. */
public enum Work {
  /** Any instruction of no other class: integer arithmetic, logic, comparisons and shuffles. */
  INTEGER,
  /** Also a division by a constant. */
  MULTIPLY,
  /** Of integers or floats, and a square root. */
  DIVIDE,
  FLOAT_ADD,
  /** Also a fused multiply and add. */
  FLOAT_MULTIPLY,
  /** A conditional or indirect branch, or a return. */
  BRANCH,
  CALL,
  LOAD,
  STORE,
  /** A byte that memcpy, memmove or memset reads or writes. */
  BLOCK_BYTE,
  /** A line of 64 bytes that the simulated cache of 32 KiB lacks. */
  FIRST_LEVEL_MISS,
  /** One that the cache of 1 MiB lacks too. */
  SECOND_LEVEL_MISS,
  /** One that comes from memory, past the cache of 8 MiB. */
  LAST_LEVEL_MISS,
  /** A lane of a vector instruction beyond its first; likewise the others. */
  INTEGER_LANE,
  MULTIPLY_LANE,
  DIVIDE_LANE,
  FLOAT_ADD_LANE,
  FLOAT_MULTIPLY_LANE;

  /** Whether each count is one instruction. */
  public boolean isInstruction() {
    return compareTo(STORE) <= 0;
  }
}
