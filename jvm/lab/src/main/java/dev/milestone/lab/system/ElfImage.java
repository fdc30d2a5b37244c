package dev.milestone.lab.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The symbols of a 64-bit, little-endian ELF file. In a damaged one, any method may throw {@link
 * IndexOutOfBoundsException}.
 */
public final class ElfImage {
  private static final int MAGIC = 0x464c457f;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int HEADER_BYTES = 64;
  private static final int SECTION_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int SHT_SYMTAB = 2;
  private static final int SHT_DYNSYM = 11;
  private static final int STT_FUNC = 2;
  private static final int STT_FILE = 4;
  private static final int STB_LOCAL = 0;
  private static final int STV_DEFAULT = 0;

  private final ByteBuffer elf;

  /**
   * A function that has code.
   *
   * @param file the source that the table named last before it, or empty
   * @param address in an object, from the start of its section
   */
  public record FunctionSymbol(
      String name,
      String file,
      int section,
      long address,
      long size,
      boolean isLocal,
      boolean isVisible) {}

  private ElfImage(ByteBuffer elf) {
    this.elf = elf;
  }

  /** Empty for a file of any other kind. */
  public static Optional<ElfImage> of(ByteBuffer file) {
    ByteBuffer elf = file.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    return elf.limit() >= HEADER_BYTES
            && elf.getInt(0) == MAGIC
            && elf.getShort(4) == LITTLE_ENDIAN_64
        ? Optional.of(new ElfImage(elf))
        : Optional.empty();
  }

  /** In the table's order. A stripped image has only those that it exports. */
  public List<FunctionSymbol> functions() {
    for (int type : new int[] {SHT_SYMTAB, SHT_DYNSYM}) {
      for (int section = 0; section < elf.getChar(0x3c); section++) {
        if (elf.getInt(header(section) + 4) == type) {
          return functionsIn(section);
        }
      }
    }
    return List.of();
  }

  /** Of an object that is not linked yet. */
  public byte[] code(FunctionSymbol function) {
    byte[] code = new byte[(int) function.size()];
    elf.get(start(function.section()) + (int) function.address(), code);
    return code;
  }

  public long alignment(int section) {
    return elf.getLong(header(section) + 48);
  }

  private List<FunctionSymbol> functionsIn(int table) {
    List<FunctionSymbol> functions = new ArrayList<>();
    int names = start(elf.getInt(header(table) + 40));
    int end = start(table) + (int) elf.getLong(header(table) + 32);
    String file = "";
    for (int entry = start(table); entry < end; entry += SYMBOL_BYTES) {
      int type = elf.get(entry + 4) & 0xf;
      long size = elf.getLong(entry + 16);
      if (type == STT_FILE) {
        file = text(names + elf.getInt(entry));
      } else if (type == STT_FUNC && size > 0) {
        functions.add(
            new FunctionSymbol(
                text(names + elf.getInt(entry)),
                file,
                elf.getChar(entry + 6),
                elf.getLong(entry + 8),
                size,
                elf.get(entry + 4) >> 4 == STB_LOCAL,
                (elf.get(entry + 5) & 3) == STV_DEFAULT));
      }
    }
    return functions;
  }

  private int header(int section) {
    return (int) elf.getLong(0x28) + section * SECTION_BYTES;
  }

  private int start(int section) {
    return (int) elf.getLong(header(section) + 24);
  }

  private String text(int start) {
    int end = start;
    while (elf.get(end) != 0) {
      end++;
    }
    byte[] bytes = new byte[end - start];
    elf.get(start, bytes);
    return new String(bytes, UTF_8);
  }
}
