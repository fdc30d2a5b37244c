package dev.milestone.lab.run;

import dev.milestone.lab.system.ElfImage;
import java.io.IOException;
import java.nio.ByteBuffer;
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

  private record Extent(Heat.Symbol symbol, long end) {}

  private final NavigableMap<Long, Extent> byStart = new TreeMap<>();

  private FunctionTable() {}

  /** Empty for anything but a sound, 64-bit, little-endian image, as the sampler's hosts have. */
  static FunctionTable read(Path image) throws IOException {
    var table = new FunctionTable();
    try (FileChannel file = FileChannel.open(image)) {
      ByteBuffer elf =
          file.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(file.size(), Integer.MAX_VALUE));
      ElfImage.of(elf).ifPresent(sound -> sound.functions().forEach(table::add));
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

  private void add(ElfImage.FunctionSymbol function) {
    // A hidden function is local once linked, but belongs to no one file.
    String file = function.isLocal() && function.isVisible() ? function.file() : "";
    var symbol = new Heat.Symbol(function.name(), file.substring(file.lastIndexOf('/') + 1));
    byStart.merge(
        function.address(),
        new Extent(symbol, function.address() + function.size()),
        FunctionTable::preferred);
  }

  /** Of two aliases, the same one in every build. A C++ base constructor (C2) holds the body. */
  private static Extent preferred(Extent one, Extent other) {
    return one.symbol.name().compareTo(other.symbol.name()) >= 0 ? one : other;
  }
}
