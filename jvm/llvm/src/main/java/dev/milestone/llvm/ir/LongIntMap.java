package dev.milestone.llvm.ir;

/** Maps addresses and hashes to ints that are not negative, without boxing either. */
final class LongIntMap {
  static final int ABSENT = -1;

  private long[] keys = new long[64];

  /** Each value plus one, so that zero marks a free slot. */
  private int[] values = new int[64];

  private int size;

  int get(long key) {
    return values[slot(key)] - 1;
  }

  void put(long key, int value) {
    int slot = slot(key);
    if (values[slot] == 0) {
      size++;
    }
    keys[slot] = key;
    values[slot] = value + 1;
    if (2 * size > keys.length) {
      grow();
    }
  }

  /** Counts an occurrence of the key, so that its value is the number of occurrences. */
  void count(long key) {
    put(key, Math.max(get(key), 0) + 1);
  }

  private int slot(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> 32) & mask;
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    keys = new long[4 * oldKeys.length];
    values = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldValues[old] != 0) {
        int slot = slot(oldKeys[old]);
        keys[slot] = oldKeys[old];
        values[slot] = oldValues[old];
      }
    }
  }
}
