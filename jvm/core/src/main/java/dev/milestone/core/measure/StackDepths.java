package dev.milestone.core.measure;

import dev.milestone.core.measure.FunctionMeasurement.Call;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * For each function of an object, the most stack in use at each way out of its call chains.
 *
 * <p>A way out is a call of a function that is weak or defined elsewhere, an indirect call, or
 * {@link #END}. They are kept apart because what lies beyond each is unknown: a chain is no deeper
 * in the linked program only if it is no deeper at every one. A cycle of calls counts once round.
 */
final class StackDepths {
  /** The way out of a chain that ends in the object. */
  static final String END = "\0";

  /** Bounds memory: the most pairs of a function and a way out that it reaches. */
  private static final int PAIR_LIMIT = 2_000_000;

  /** Bounds time: the most pairs of a call and a way out beyond it. */
  private static final long WORK_LIMIT = 200_000_000;

  private static final class Node {
    final FunctionMeasurement function;
    int nextCall;
    int order;
    int lowest;
    boolean open;
    long cycleBytes;
    List<Node> cycle = List.of();
    Map<String, Long> depths = Map.of();
    @Nullable Map<String, Long> slack;

    Node(FunctionMeasurement function) {
      this.function = function;
    }
  }

  private final Map<String, Node> nodes = new HashMap<>();
  private final Deque<Node> unfinished = new ArrayDeque<>();

  /** The functions that recurse with each other, or one that does not. Callees come first. */
  private final List<List<Node>> components = new ArrayList<>();

  private boolean hasSlack;
  private int visited;
  private long pairs;
  private long work;

  StackDepths(Measurement object) {
    this(object.functions());
  }

  StackDepths(Map<String, FunctionMeasurement> functions) {
    for (Map.Entry<String, FunctionMeasurement> entry : functions.entrySet()) {
      nodes.put(entry.getKey(), new Node(entry.getValue()));
    }
    for (Node node : nodes.values()) {
      if (node.order == 0) {
        visit(node);
      }
    }
  }

  /** False if the call graph was too large to follow; the depths are then of no use. */
  boolean isComplete() {
    return pairs <= PAIR_LIMIT && work <= WORK_LIMIT;
  }

  Map<String, Long> of(String function) {
    Node node = nodes.get(function);
    return node == null ? Map.of() : node.depths;
  }

  /**
   * How much deeper the function's chains may be at each way out, before any chain from outside the
   * object is. It is empty, for none, where code outside can enter or the function recurses.
   */
  Map<String, Long> slackOf(String function) {
    if (!hasSlack && isComplete()) {
      hasSlack = true;
      for (int index = components.size() - 1; index >= 0; index--) {
        handDownSlack(components.get(index));
      }
    }
    Node node = nodes.get(function);
    return node == null || node.slack == null ? Map.of() : node.slack;
  }

  private void handDownSlack(List<Node> component) {
    for (Node node : component) {
      boolean recurses = component.size() > 1 || !node.cycle.isEmpty();
      if (node.slack == null || recurses || node.function.has(FunctionMeasurement.ENTRY)) {
        node.slack = Map.of();
      }
      Map<String, Long> own = node.slack;
      for (Call call : node.function.calls()) {
        Node callee = nodes.get(call.callee());
        if (callee == null || callee.depths == node.depths) {
          continue;
        }
        Map<String, Long> slack = callee.slack == null ? new HashMap<>() : callee.slack;
        callee.slack = slack;
        long here = node.function.stackAt(call);
        here +=
            recurses ? node.cycleBytes - Math.min(node.cycleBytes, node.function.frameBytes()) : 0;
        for (Map.Entry<String, Long> beyond : callee.depths.entrySet()) {
          String wayOut = beyond.getKey();
          long room = node.depths.getOrDefault(wayOut, 0L) + own.getOrDefault(wayOut, 0L);
          long left = Math.max(0, room - here - beyond.getValue());
          slack.put(wayOut, Math.min(left, slack.getOrDefault(wayOut, left)));
        }
      }
    }
  }

  /** The frames of all functions that recurse with this one; 0 if it does not, or only by jumps. */
  long cycleBytes(String function) {
    Node node = nodes.get(function);
    return node == null ? 0 : node.cycleBytes;
  }

  /** Whether the function recurses, but not through any that the other object has. */
  boolean recursesApartFrom(String function, Measurement other) {
    Node node = nodes.get(function);
    // One member answers for the cycle, which keeps the cost linear.
    if (node == null || node.cycle.isEmpty() || node.cycle.get(0) != node) {
      return false;
    }
    for (Node member : node.cycle) {
      if (other.counterpart(member.function) != null || member.function.isMerged()) {
        return false;
      }
    }
    return true;
  }

  /** Tarjan's algorithm, with a stack of its own since call chains can be very long. */
  private void visit(Node root) {
    Deque<Node> path = new ArrayDeque<>();
    enter(root, path);
    while (!path.isEmpty()) {
      Node node = path.getFirst();
      if (node.nextCall < node.function.calls().size()) {
        Node callee = nodes.get(node.function.calls().get(node.nextCall++).callee());
        if (callee != null && callee.order == 0) {
          enter(callee, path);
        } else if (callee != null && callee.open) {
          node.lowest = Math.min(node.lowest, callee.order);
        }
        continue;
      }
      path.removeFirst();
      if (node.lowest == node.order) {
        finishComponent(node);
      } else {
        path.getFirst().lowest = Math.min(path.getFirst().lowest, node.lowest);
      }
    }
  }

  private void enter(Node node, Deque<Node> path) {
    node.order = ++visited;
    node.lowest = node.order;
    node.open = true;
    path.addFirst(node);
    unfinished.addFirst(node);
  }

  private void finishComponent(Node head) {
    List<Node> members = new ArrayList<>();
    long frames = 0;
    while (!unfinished.isEmpty() && unfinished.getFirst().order >= head.order) {
      Node member = unfinished.removeFirst();
      members.add(member);
      frames += member.function.frameBytes();
    }
    components.add(members);
    Map<String, Long> depths = new HashMap<>();
    depths.put(END, frames);
    boolean grows = false;
    for (Node member : members) {
      long others = frames - member.function.frameBytes();
      for (Call call : member.function.calls()) {
        Node callee = nodes.get(call.callee());
        long here = others + member.function.stackAt(call);
        if (callee == null || callee.function.has(FunctionMeasurement.REPLACEABLE)) {
          deepen(depths, call.callee(), here);
        }
        if (callee != null && callee.open) {
          grows |= call.ordinary() > 0;
        } else if (callee != null && isComplete()) {
          for (Map.Entry<String, Long> beyond : callee.depths.entrySet()) {
            deepen(depths, beyond.getKey(), here + beyond.getValue());
          }
        }
      }
    }
    pairs += depths.size();
    for (Node member : members) {
      member.open = false;
      member.depths = depths;
      member.cycle = grows ? members : List.of();
      member.cycleBytes = grows ? frames : 0;
    }
  }

  private void deepen(Map<String, Long> depths, String wayOut, long depth) {
    work++;
    if (depth > depths.getOrDefault(wayOut, -1L)) {
      depths.put(wayOut, depth);
    }
  }
}
