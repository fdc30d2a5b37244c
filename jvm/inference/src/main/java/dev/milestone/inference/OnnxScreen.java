package dev.milestone.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.outside.ModelFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a user's model before ONNX Runtime sees it, which would open any file that a tensor
 * names. It walks the protocol buffer itself, since a compile has no protobuf library.
 */
final class OnnxScreen {
  private static final Set<String> DOMAINS = Set.of("", "ai.onnx", "ai.onnx.ml");

  /** A loop need not end, and the others would give a compile other bytes each time. */
  private static final Set<String> UNREPEATABLE =
      Set.of(
          "Loop",
          "Bernoulli",
          "Multinomial",
          "RandomNormal",
          "RandomNormalLike",
          "RandomUniform",
          "RandomUniformLike");

  private static final int DEEPEST = 64;

  /** Protobuf's wire types. */
  private static final int VARINT = 0;

  private static final int FIXED_64 = 1;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  /** The fields of onnx.proto that are checked. */
  private static final int NODE_OPERATOR = 4;

  private static final int NODE_DOMAIN = 7;
  private static final int TENSOR_LOCATION = 14;

  /** The messages of onnx.proto that lead to a node or a tensor. */
  private enum Message {
    MODEL,
    FUNCTION,
    GRAPH,
    NODE,
    ATTRIBUTE,
    SPARSE_TENSOR,
    TENSOR;

    @Nullable Message inField(long field) {
      return switch (this) {
        case MODEL -> field == 7 ? GRAPH : field == 25 ? FUNCTION : null;
        case FUNCTION -> field == 7 ? NODE : field == 11 ? ATTRIBUTE : null;
        case GRAPH -> field == 1 ? NODE : field == 5 ? TENSOR : field == 15 ? SPARSE_TENSOR : null;
        case NODE -> field == 5 ? ATTRIBUTE : null;
        case ATTRIBUTE ->
            switch ((int) field) {
              case 5, 10 -> TENSOR;
              case 6, 11 -> GRAPH;
              case 22, 23 -> SPARSE_TENSOR;
              default -> null;
            };
        case SPARSE_TENSOR -> field == 1 || field == 2 ? TENSOR : null;
        case TENSOR -> null;
      };
    }
  }

  private final ModelFile file;

  private OnnxScreen(ModelFile file) {
    this.file = file;
  }

  /** The file's bytes, if they are whole, need no other file and use only standard operators. */
  static byte[] bytesOf(ModelFile file) {
    byte[] bytes = file.bytes();
    OnnxScreen screen = new OnnxScreen(file);
    try {
      screen.walk(ByteBuffer.wrap(bytes), Message.MODEL, 0);
    } catch (BufferUnderflowException endsEarly) {
      throw screen.malformed();
    }
    return bytes;
  }

  private void walk(ByteBuffer in, Message message, int depth) {
    if (depth > DEEPEST) {
      throw file.refusal("graphs nested a few deep", "more than " + DEEPEST + " levels");
    }
    String operator = "";
    String domain = "";
    while (in.hasRemaining()) {
      long tag = varint(in);
      // As protobuf reads it.
      long field = (tag & 0xffffffffL) >>> 3;
      switch ((int) (tag & 7)) {
        case VARINT -> {
          if (varint(in) != 0 && message == Message.TENSOR && field == TENSOR_LOCATION) {
            throw file.refusal("one file that holds all its weights", "external data");
          }
        }
        case FIXED_64 -> take(in, Long.BYTES);
        case FIXED_32 -> take(in, Integer.BYTES);
        case DELIMITED -> {
          ByteBuffer content = take(in, varint(in));
          Message inner = message.inField(field);
          if (inner != null) {
            walk(content, inner, depth + 1);
          } else if (message == Message.NODE && field == NODE_OPERATOR) {
            operator = UTF_8.decode(content).toString();
          } else if (message == Message.NODE && field == NODE_DOMAIN) {
            domain = UTF_8.decode(content).toString();
          }
        }
        default -> throw malformed();
      }
    }
    if (!DOMAINS.contains(domain)) {
      throw file.refusal(
          "operators of ai.onnx or ai.onnx.ml", "the custom operator " + domain + "." + operator);
    }
    if (UNREPEATABLE.contains(operator)) {
      throw file.refusal("no loop and nothing random", "the operator " + operator);
    }
  }

  private ByteBuffer take(ByteBuffer in, long length) {
    if (length < 0 || length > in.remaining()) {
      throw malformed();
    }
    ByteBuffer part = in.slice(in.position(), (int) length);
    in.position(in.position() + (int) length);
    return part;
  }

  private long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte part = in.get();
      value |= (part & 0x7fL) << shift;
      if (part >= 0) {
        return value;
      }
    }
    throw malformed();
  }

  private MilestoneException malformed() {
    return file.refusal("an ONNX model", "a file that is truncated or of another format");
  }
}
