package dev.milestone.lab.learn;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A {@link FunctionState} as the database holds it, beside its {@code FeatureSet.VERSION}. */
final class States {
  private States() {}

  static byte @Nullable [] encode(@Nullable FunctionState state) {
    if (state == null) {
      return null;
    }
    WireWriter wire = new WireWriter();
    state.write(wire);
    return wire.toBytes();
  }

  /** Null if the column holds no state, or one of other features than today's. */
  static @Nullable FunctionState decode(ResultSet row, String column) throws SQLException {
    byte[] bytes = row.getBytes(column);
    return bytes == null || row.getInt("features") != FeatureSet.VERSION
        ? null
        : FunctionState.read(new WireReader(bytes));
  }
}
