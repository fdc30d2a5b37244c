package dev.milestone.lab.learn.labelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The functions of a 64-bit ELF object that has a section for each. */
record ObjectCode(Map<String, ObjectCode.Body> functions) {
  private static final int MAGIC = 0x464c457f;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int SECTION_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int SHT_SYMTAB = 2;
  private static final int STT_FUNC = 2;
  private static final int STB_LOCAL = 0;

  /** The digest covers the function's instructions and its alignment. */
  record Body(String digest, int bytes, boolean isLocal) {}

  static ObjectCode read(byte[] object, String source) {
    ByteBuffer elf = ByteBuffer.wrap(object).order(ByteOrder.LITTLE_ENDIAN);
    if (object.length < SECTION_BYTES
        || elf.getInt(0) != MAGIC
        || elf.getShort(4) != LITTLE_ENDIAN_64) {
      throw new MilestoneException(
          source
              + " does not compile to a 64-bit ELF object; compile it for this machine, without -flto");
    }
    Map<String, Body> functions = new HashMap<>();
    for (int index = 0; index < elf.getChar(0x3c); index++) {
      int table = section(elf, index);
      if (elf.getInt(table + 4) == SHT_SYMTAB) {
        int names = start(elf, section(elf, elf.getInt(table + 40)));
        int end = start(elf, table) + (int) elf.getLong(table + 32);
        for (int entry = start(elf, table); entry < end; entry += SYMBOL_BYTES) {
          if ((elf.get(entry + 4) & 0xf) == STT_FUNC && elf.getLong(entry + 16) > 0) {
            functions.put(text(object, names + elf.getInt(entry)), body(elf, entry));
          }
        }
      }
    }
    return new ObjectCode(functions);
  }

  /** Empty for a function that the object lacks. */
  String digest(String function) {
    Body body = functions.get(function);
    return body == null ? "" : body.digest();
  }

  long bytes() {
    return functions.values().stream().mapToLong(Body::bytes).sum();
  }

  private static Body body(ByteBuffer elf, int symbol) {
    int section = section(elf, elf.getChar(symbol + 6));
    byte[] code = new byte[(int) elf.getLong(symbol + 16)];
    elf.get(start(elf, section) + (int) elf.getLong(symbol + 8), code);
    return new Body(
        Digest.of(code) + "/" + elf.getLong(section + 48),
        code.length,
        elf.get(symbol + 4) >> 4 == STB_LOCAL);
  }

  private static int section(ByteBuffer elf, int index) {
    return (int) elf.getLong(0x28) + index * SECTION_BYTES;
  }

  private static int start(ByteBuffer elf, int section) {
    return (int) elf.getLong(section + 24);
  }

  private static String text(byte[] object, int start) {
    int end = start;
    while (object[end] != 0) {
      end++;
    }
    return new String(object, start, end - start, UTF_8);
  }
}
