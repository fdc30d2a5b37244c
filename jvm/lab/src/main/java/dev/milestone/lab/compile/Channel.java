package dev.milestone.lab.compile;

import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Messages over the compiler's standard input and output. */
record Channel(DataInputStream in, DataOutputStream out) {
  /** What {@link Compilation} asks of {@link LabEntry}. */
  enum Request {
    OUTLINE,
    BITCODE,
    GRAPH,
    CODE,
    STATES,
    ATTEMPT,
    OBJECT,
    FINISH
  }

  /** How an attempt ended. */
  enum Outcome {
    MEASURED,
    REFUSED,
    FAULT
  }

  static Channel over(InputStream in, OutputStream out) {
    return new Channel(new DataInputStream(in), new DataOutputStream(out));
  }

  void send(WireWriter message) throws IOException {
    byte[] bytes = message.toBytes();
    out.writeInt(bytes.length);
    out.write(bytes);
    out.flush();
  }

  /** Throws an EOFException once the other side is gone. */
  WireReader receive() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new WireReader(bytes);
  }
}
