package dev.milestone.core.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A graph's stored form: a mark and a version, then a zlib stream, whose checksum finds damage.
 * Fields go column by column and edges as differences, because those compress best.
 */
final class CdfgBytes {
  private static final int MARK = 0x43444647; // "CDFG"
  private static final int HEADER_BYTES = 8;

  private CdfgBytes() {}

  static byte[] write(Cdfg graph) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(ByteBuffer.allocate(HEADER_BYTES).putInt(MARK).putInt(Cdfg.VERSION).array());
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      writeNodes(graph, out);
      for (EdgeKind kind : EdgeKind.values()) {
        writeEdges(graph, kind, out);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private static void writeNodes(Cdfg graph, DataOutputStream out) throws IOException {
    out.writeInt(graph.functions().size());
    for (GraphFunction function : graph.functions()) {
      byte[] name = function.name().getBytes(UTF_8);
      out.writeInt(name.length);
      out.write(name);
      out.writeInt(function.nodes());
      out.writeInt(function.traits());
      out.writeInt(function.arguments());
    }
    for (NodeField field : NodeField.values()) {
      for (int node = 0; node < graph.nodes(); node++) {
        out.write(graph.field(node, field));
      }
    }
    for (int node = 0; node < graph.nodes(); node++) {
      out.writeInt(graph.traits(node));
    }
  }

  private static void writeEdges(Cdfg graph, EdgeKind kind, DataOutputStream out)
      throws IOException {
    Edges edges = graph.edges(kind);
    out.writeInt(edges.size());
    for (int edge = 0; edge < edges.size(); edge++) {
      out.writeInt(edges.from(edge) - (edge == 0 ? 0 : edges.from(edge - 1)));
      out.writeInt(kind == EdgeKind.CALL ? graph.callee(edge) : edges.to(edge) - edges.from(edge));
    }
  }

  static Cdfg read(byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER_BYTES || header.getInt() != MARK) {
      throw new MilestoneException("a stored graph lacks its header; label its file again");
    }
    int version = header.getInt();
    if (version != Cdfg.VERSION) {
      throw new MilestoneException(
          "a stored graph has version "
              + version
              + ", but this Milestone reads version "
              + Cdfg.VERSION
              + "; use the release that wrote it, or label its file again");
    }
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length))) {
      ByteBuffer body = ByteBuffer.wrap(in.readAllBytes());
      CdfgDraft draft = new CdfgDraft();
      readNodes(body, draft);
      for (EdgeKind kind : EdgeKind.values()) {
        readEdges(body, kind, draft);
      }
      return draft.finish();
    } catch (IOException | BufferUnderflowException | IllegalArgumentException damage) {
      throw new MilestoneException(
          "a stored graph is truncated or damaged (" + damage + "); label its file again", damage);
    }
  }

  private static void readNodes(ByteBuffer body, CdfgDraft draft) {
    for (int functions = count(body); functions > 0; functions--) {
      byte[] name = new byte[count(body)];
      body.get(name);
      for (int nodes = count(body); nodes > 0; nodes--) {
        draft.addNode(Opcode.OTHER, TypeClass.OTHER);
      }
      int traits = body.getInt();
      draft.endFunction(new String(name, UTF_8), traits, body.getInt());
    }
    for (NodeField field : NodeField.values()) {
      for (int node = 0; node < draft.nodes(); node++) {
        draft.set(node, field, body.get() & 0xff);
      }
    }
    for (int node = 0; node < draft.nodes(); node++) {
      draft.mark(node, body.getInt());
    }
  }

  private static void readEdges(ByteBuffer body, EdgeKind kind, CdfgDraft draft) {
    int from = 0;
    for (int edges = count(body); edges > 0; edges--) {
      from += body.getInt();
      switch (kind) {
        case CONTROL -> draft.addControl(from, from + body.getInt());
        case DATA -> draft.addData(from, from + body.getInt());
        case CALL -> draft.addCall(from, body.getInt());
      }
    }
  }

  /** Reads the length of something that takes at least a byte per element. */
  private static int count(ByteBuffer body) {
    int count = body.getInt();
    if (count < 0 || count > body.remaining()) {
      throw new IllegalArgumentException("a length of " + count + " exceeds the data");
    }
    return count;
  }
}
