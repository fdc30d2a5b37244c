package dev.milestone.lab.build;

import dev.milestone.lab.run.Binary;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A build's files on the {@link Shelf}, and the orders that give its objects again. */
final class ShelvedBinary implements Binary {
  private final Shelf shelf;
  private final Orders orders;
  private final Set<Path> changed;
  private final Map<Path, String> files = new TreeMap<>();
  private final Map<Path, String> images = new TreeMap<>();
  private final long bytes;
  private final String digest;
  private boolean released;

  /**
   * Takes the files that are in place now.
   *
   * @param changed the files that are not stock's
   * @param linked each link's image with its symbols, by the link's output
   * @param counted the files whose size is the binary's
   */
  ShelvedBinary(
      Shelf shelf,
      Orders orders,
      Products products,
      Set<Path> changed,
      Map<Path, Path> linked,
      List<Path> counted)
      throws IOException {
    this.shelf = shelf;
    this.orders = orders;
    this.changed = changed;
    for (Path file : products.runFiles()) {
      if (Files.isRegularFile(file)) {
        files.put(file, shelf.hold(file));
        Products.Copy copy = products.copies().get(file);
        Path origin = copy == null || copy.link() == null ? file : copy.link().output();
        if (Tree.isImage(file)) {
          images.put(file, shelf.hold(linked.getOrDefault(origin, file)));
        }
      }
    }
    bytes = Binutils.bytes(counted);
    List<String> contents = new ArrayList<>(files.values());
    for (Path file : counted) {
      contents.add(files.containsKey(file) ? "" : Stamp.digest(file));
    }
    digest = Stamp.digest(contents.toString());
  }

  @Override
  public String digest() {
    return digest;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Map<Path, Path> images() {
    Map<Path, Path> copies = new TreeMap<>();
    images.forEach((place, content) -> copies.put(place, shelf.pathOf(content)));
    return copies;
  }

  @Override
  public void activate() throws IOException {
    if (released) {
      throw new IllegalStateException("the binary was released");
    }
    // A check that builds must ask for this binary's objects.
    Staleness.outdate(changed);
    shelf.removeAllBut(files.keySet());
    for (Map.Entry<Path, String> each : files.entrySet()) {
      shelf.place(each.getValue(), each.getKey());
    }
  }

  @Override
  public List<Path> disturbed() throws IOException {
    List<Path> replaced = new ArrayList<>();
    for (Map.Entry<Path, String> each : files.entrySet()) {
      if (!shelf.digestOf(each.getKey()).equals(each.getValue())) {
        replaced.add(each.getKey());
      }
    }
    return replaced;
  }

  @Override
  public Map<String, String> environment() {
    return orders.environment();
  }

  /** The digest of one of its files; empty if it has no such file. */
  String digestOf(Path file) {
    return files.getOrDefault(file, "");
  }

  void release() throws IOException {
    if (!released) {
      released = true;
      for (String content :
          Stream.concat(files.values().stream(), images.values().stream()).toList()) {
        shelf.drop(content);
      }
      Scratch.remove(orders.folder());
    }
  }
}
