package dev.milestone.core.ir2vec;

import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of each entity's vector goes into the embedding of a function, and of each of its hot
 * loops. An embedding is linear in those vectors, so these hold for every vocabulary.
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record EntityWeights(float[] function, List<float[]> loops) {
  /** Changes whenever the entities or an encoding do. It is never 0. */
  public static final int VERSION = 1;

  /** Reads what follows the version. Null, with the rest unread, if that is not today's. */
  public static @Nullable EntityWeights read(long version, WireReader wire) {
    if (version != VERSION) {
      return null;
    }
    List<float[]> rows = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      float[] row = new float[Entities.COUNT];
      for (int cells = wire.count(); cells > 0; cells--) {
        long cell = wire.number();
        row[(int) (cell >>> Integer.SIZE)] = Float.intBitsToFloat((int) cell);
      }
      rows.add(row);
    }
    return new EntityWeights(rows.get(0), rows.subList(1, rows.size()));
  }

  /** Starts with the version. */
  public void write(WireWriter wire) {
    write(function, wire.number(VERSION).number(1L + loops.size()));
    for (float[] loop : loops) {
      write(loop, wire);
    }
  }

  /** Most entities are absent from most code. Each of the others takes one number. */
  private static void write(float[] row, WireWriter wire) {
    int cells = 0;
    for (float weight : row) {
      cells += weight == 0 ? 0 : 1;
    }
    wire.number(cells);
    for (int entity = 0; entity < row.length; entity++) {
      if (row[entity] != 0) {
        wire.number(
            ((long) entity << Integer.SIZE)
                | Integer.toUnsignedLong(Float.floatToIntBits(row[entity])));
      }
    }
  }
}
