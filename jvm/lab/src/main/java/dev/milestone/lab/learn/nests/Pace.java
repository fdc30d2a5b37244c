package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Code.Loop;
import dev.milestone.lab.learn.nests.Code.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What one iteration of a loop's own statements asks of the processor, judged from their text. */
final class Pace {
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[[^\\[\\]]*]");
  private static final Pattern OPERATION = Pattern.compile(" [-+*&|^<>?]=? ");
  private static final Pattern LIBRARY_CALL = Pattern.compile("(exp|sin|log1p)f?\\(");

  /** A comparison of inputs, unlike one with the best so far, cannot be predicted. */
  private static final Pattern COIN_TOSS = Pattern.compile("^if \\(.*\\) \\w+ (\\+=|\\^=)");

  private final Type type;
  private final int vectorBytes;
  private final String counter;
  private final List<Element> stores;

  /** For each array that the loop moves through, whether it goes from one element to the next. */
  private final Map<Array, Boolean> streams = new HashMap<>();

  private double work = 0.3;
  private double latency;
  private boolean isVector;

  Pace(Loop loop, Type type, int vectorBytes) {
    this.type = type;
    this.vectorBytes = vectorBytes;
    counter = loop.range().counter();
    List<Statement> statements =
        loop.body().stream()
            .filter(Statement.class::isInstance)
            .map(Statement.class::cast)
            .toList();
    isVector = statements.size() == loop.body().size();
    stores = statements.stream().flatMap(statement -> statement.store().stream()).toList();
    statements.forEach(this::add);
  }

  private void add(Statement statement) {
    String text = SUBSCRIPT.matcher(statement.text()).replaceAll("");
    long operations = OPERATION.matcher(text).results().count();
    long calls = LIBRARY_CALL.matcher(text).results().count();
    double division = !text.contains(" / ") ? 0 : type.isReal() ? 4 : 2;
    work += (type.isReal() ? 0.2 : 0.3) * operations + 25 * calls + division;
    work += (text.contains("sqrt") ? 7 : 0) + (COIN_TOSS.matcher(text).find() ? 8 : 0);
    isVector &= calls == 0 && !text.contains("sqrt") && !text.contains("&&");
    if (statement.store().isPresent() && text.matches(".*if \\([^;]*\\) \\w*a\\d+ [^;]*;")) {
      work += 1;
      isVector = false;
    }
    boolean sumsInMemory =
        statement.store().filter(store -> store.dimensionOf(counter) < 0).isPresent();
    if (sumsInMemory || (stores.isEmpty() && type.isReal())) {
      boolean isFused = vectorBytes > 16 && text.contains(" * ");
      // Beside another store, a sum is loaded again in each iteration.
      waitFor(!type.isReal() ? 1 : stores.size() > 1 ? 8 : isFused ? 4 : 2);
    }
    for (Element element : statement.elements()) {
      add(element);
      if (stores.stream().anyMatch(store -> element.comesJustBefore(store, counter))) {
        waitFor(type.isReal() ? 3 + 1.5 * operations + 3 * division : 1 + operations);
      }
    }
  }

  private void add(Element element) {
    int dimension = element.dimensionOf(counter);
    work += dimension < 0 ? 0.05 : 0.3;
    if (element.isGathered()) {
      work += 1.5;
      isVector = false;
    } else if (dimension >= 0) {
      boolean isAdjacent = dimension == element.array().rank() - 1;
      streams.merge(element.array(), isAdjacent, Boolean::logicalAnd);
      isVector &= isAdjacent;
    }
  }

  private void waitFor(double cycles) {
    latency = Math.max(latency, cycles);
    isVector = false;
  }

  double cycles(int trips, boolean fitsCache) {
    double scalarShare = isVector ? Math.min(1, 1.5 * lanes() / Math.max(1, trips)) : 1;
    double memory = 0;
    for (Map.Entry<Array, Boolean> stream : streams.entrySet()) {
      double jump = !fitsCache ? 1.5 : trips > 60 ? 0.7 : 0.2;
      memory += stream.getValue() ? stream.getKey().type().bytes / (fitsCache ? 48.0 : 24) : jump;
    }
    double computing = work * (scalarShare + (1 - scalarShare) / lanes());
    // The chains of short loops overlap.
    return Math.max(Math.max(computing, memory), latency * trips / (trips + 25));
  }

  /** Once the loop is unrolled in full, the loop around it is vectorised. */
  double cyclesUnrolled() {
    return 0.8 * work / lanes();
  }

  private double lanes() {
    return (double) vectorBytes / Math.max(type.bytes, Integer.BYTES);
  }
}
