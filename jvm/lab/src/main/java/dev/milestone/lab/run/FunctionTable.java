package dev.milestone.lab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The functions of an ELF image by address. It reads the symbol table itself, because starting
 * llvm-nm costs as much as a short run, and loses the source file of each local symbol.
 */
final class FunctionTable {
  private static final int MAGIC = 0x464c457f;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int SECTION_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int SHT_SYMTAB = 2;
  private static final int SHT_DYNSYM = 11;
  private static final int STT_FUNC = 2;
  private static final int STT_FILE = 4;
  private static final int STB_LOCAL = 0;
  private static final int STV_DEFAULT = 0;

  private record Extent(Heat.Symbol symbol, long end) {}

  private final NavigableMap<Long, Extent> byStart = new TreeMap<>();

  private FunctionTable() {}

  /** Empty for anything but a sound, 64-bit, little-endian image, as the sampler's hosts have. */
  static FunctionTable read(Path image) throws IOException {
    var table = new FunctionTable();
    try (FileChannel file = FileChannel.open(image)) {
      ByteBuffer elf =
          file.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(file.size(), Integer.MAX_VALUE))
              .order(ByteOrder.LITTLE_ENDIAN);
      if (elf.getInt(0) == MAGIC && elf.getShort(4) == LITTLE_ENDIAN_64) {
        if (!table.addSection(elf, SHT_SYMTAB)) {
          table.addSection(elf, SHT_DYNSYM);
        }
      }
    } catch (IndexOutOfBoundsException e) {
      table.byStart.clear();
    }
    return table;
  }

  Optional<Heat.Symbol> at(long address) {
    return Optional.ofNullable(byStart.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(extent -> address < extent.end)
        .map(Extent::symbol);
  }

  private boolean addSection(ByteBuffer elf, int type) {
    int sections = (int) elf.getLong(0x28);
    for (int i = 0; i < elf.getChar(0x3c); i++) {
      int section = sections + i * SECTION_BYTES;
      if (elf.getInt(section + 4) == type) {
        int names = sections + elf.getInt(section + 40) * SECTION_BYTES;
        int start = (int) elf.getLong(section + 24);
        addSymbols(
            elf, start, start + (int) elf.getLong(section + 32), (int) elf.getLong(names + 24));
        return true;
      }
    }
    return false;
  }

  private void addSymbols(ByteBuffer elf, int start, int end, int names) {
    String file = "";
    for (int entry = start; entry < end; entry += SYMBOL_BYTES) {
      int type = elf.get(entry + 4) & 0xf;
      long address = elf.getLong(entry + 8);
      long size = elf.getLong(entry + 16);
      if (type == STT_FILE) {
        file = text(elf, names + elf.getInt(entry));
        file = file.substring(file.lastIndexOf('/') + 1);
      } else if (type == STT_FUNC && size > 0) {
        // A hidden function is local once linked, but belongs to no one file.
        boolean isStatic =
            elf.get(entry + 4) >> 4 == STB_LOCAL && (elf.get(entry + 5) & 3) == STV_DEFAULT;
        var symbol = new Heat.Symbol(text(elf, names + elf.getInt(entry)), isStatic ? file : "");
        byStart.merge(address, new Extent(symbol, address + size), FunctionTable::preferred);
      }
    }
  }

  /** Of two aliases, the same one in every build. A C++ base constructor (C2) holds the body. */
  private static Extent preferred(Extent one, Extent other) {
    return one.symbol.name().compareTo(other.symbol.name()) >= 0 ? one : other;
  }

  private static String text(ByteBuffer elf, int start) {
    int end = start;
    while (elf.get(end) != 0) {
      end++;
    }
    byte[] bytes = new byte[end - start];
    elf.get(start, bytes);
    return new String(bytes, UTF_8);
  }
}
