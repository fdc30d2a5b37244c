package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Array.Contents;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A kernel while the grammar's productions write it: its sizes, its arrays and its style. */
final class Draft {
  enum Layout {
    VARIABLE_LENGTH,
    FLAT,
    GLOBAL
  }

  static final List<String> COUNTERS = List.of("i", "j", "k", "l");

  /** The width of a window or a band, which stays short whatever the other sizes. */
  static final String WIDTH = "w";

  static final String STEPS = "steps";

  /** No sum has more terms over all the calls than ten to this power. */
  static final int DIGITS_OF_A_SUM = 8;

  final String name;
  final Dice dice;
  final Type type;
  final Layout layout;
  final boolean hasConstantSizes;
  final List<Array> arrays = new ArrayList<>();
  final Set<String> sizes = new LinkedHashSet<>();
  final Set<String> factors = new LinkedHashSet<>();
  final Set<Array> written = new LinkedHashSet<>();

  /** How much of each dimension the loops leave out. */
  int edges;

  private final List<String> sizeNames;
  private final Map<String, Element> elements = new LinkedHashMap<>();

  /** For each array that later nests may read, the decimal digits that its values may reach. */
  private final Map<Array, Integer> digits = new LinkedHashMap<>();

  private int locals;

  Draft(String name, Dice dice, Type type) {
    this.name = name;
    this.dice = dice;
    this.type = type;
    layout = dice.oneIn(12) ? Layout.GLOBAL : dice.oneIn(4) ? Layout.FLAT : Layout.VARIABLE_LENGTH;
    hasConstantSizes = layout == Layout.GLOBAL || dice.oneIn(10);
    sizeNames = List.of("n", "m", "p").subList(0, dice.any(1, 1, 2, 3));
  }

  long bytes(Map<String, Integer> values) {
    return arrays.stream().mapToLong(array -> array.bytes(values)).sum();
  }

  Extent size(String sizeName) {
    sizes.add(sizeName);
    return Extent.of(sizeName);
  }

  Extent anySize() {
    return size(dice.among(sizeNames));
  }

  List<Extent> anyShape(int rank) {
    List<Extent> shape = new ArrayList<>();
    while (shape.size() < rank) {
      shape.add(anySize());
    }
    return shape;
  }

  /** A real below one, as a parameter or a constant. */
  String factor() {
    if (dice.oneIn(3)) {
      return type.literal(dice.any(0.25, 0.5, 0.7, 0.9));
    }
    String factor = dice.any("alpha", "beta");
    factors.add(factor);
    return factor;
  }

  String local() {
    return "s" + locals++;
  }

  Array array(List<Extent> shape, Type elementType, Contents contents) {
    String prefix = layout == Layout.GLOBAL ? name + "_" : "";
    Array array = new Array(prefix + "a" + arrays.size(), elementType, shape, contents);
    arrays.add(array);
    return array;
  }

  Array array(List<Extent> shape) {
    return array(shape, type, Contents.PLAIN);
  }

  /** An array to read: often one that the kernel has already, if the shape fits. */
  Array input(List<Extent> shape) {
    List<Array> fitting = digits.keySet().stream().filter(old -> old.hasShape(shape)).toList();
    if (!fitting.isEmpty() && dice.oneIn(written.isEmpty() ? 4 : 2)) {
      return dice.among(fitting);
    }
    Array array = array(shape);
    digits.put(array, 0);
    return array;
  }

  /** Lets later nests read a result, unless a product of three such could overflow. */
  void offer(Array result, int itsDigits) {
    if (itsDigits <= (type == Type.DOUBLE ? 5 : 1) * DIGITS_OF_A_SUM) {
      digits.put(result, itsDigits);
    }
  }

  int digitsOf(Array array) {
    return digits.getOrDefault(array, 0);
  }

  /** The last result on offer that has dimensions. */
  Optional<Array> latest() {
    return digits.keySet().stream()
        .filter(array -> written.contains(array) && array.rank() > 0)
        .reduce((first, second) -> second);
  }

  /** The element's value, cut down if it is an integer that could overflow a sum. */
  String read(Element element) {
    boolean isLarge = !type.isReal() && digitsOf(element.array()) > 0;
    return isLarge ? "(" + element + " & 7)" : element.text();
  }

  Element at(Array array, List<String> subscripts) {
    String text =
        layout == Layout.FLAT || subscripts.isEmpty()
            ? flattened(array, subscripts)
            : String.join("][", subscripts);
    Element element = new Element(array, List.copyOf(subscripts), array.name() + "[" + text + "]");
    elements.put(element.text(), element);
    return element;
  }

  private static String flattened(Array array, List<String> subscripts) {
    String text = subscripts.isEmpty() ? "0" : subscripts.get(0);
    for (int d = 1; d < subscripts.size(); d++) {
      text =
          grouped(text) + " * " + grouped(array.shape().get(d).text()) + " + " + subscripts.get(d);
    }
    return text;
  }

  private static String grouped(String text) {
    return text.contains(" ") ? "(" + text + ")" : text;
  }

  /** A statement that assigns to the target; {@code $} in the text stands for it. */
  Code assign(Object target, String template) {
    String text = template.replace("$", target.toString());
    if (target instanceof Element element) {
      written.add(element.array());
    }
    List<Element> used = elements.values().stream().filter(e -> text.contains(e.text())).toList();
    return new Code.Statement(text, target.toString(), used);
  }

  /** Keeps in the target the lesser or greater of it and the value, as people variously write. */
  Code keepBest(Object target, String comparison, String value) {
    String local = local();
    return assign(
        target,
        dice.any(
                "if (%1$s %2$s $) $ = %1$s;",
                "$ = %1$s %2$s $ ? %1$s : $;",
                "%3$s %4$s = %1$s; if (%4$s %2$s $) $ = %4$s;",
                "%3$s %4$s = %1$s; $ = %4$s %2$s $ ? %4$s : $;")
            .formatted(value, comparison, type.local(), local));
  }
}
