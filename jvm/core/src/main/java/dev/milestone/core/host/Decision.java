package dev.milestone.core.host;

import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/** Java's answer to the compiler: what to tell the user, and the plan to carry out. */
public final class Decision {
  /** Mirrors passplugin/MilestonePass.cpp. */
  private enum Kind {
    REMARK,
    WARNING,
    ERROR
  }

  private record Message(Kind kind, String function, String text) {}

  private final List<Message> messages = new ArrayList<>();

  /** A remark on the module. */
  public void remark(String text) {
    remark("", text);
  }

  public void remark(String function, String text) {
    messages.add(new Message(Kind.REMARK, function, text));
  }

  /** A warning, which never fails the build. */
  public void warn(String text) {
    messages.add(new Message(Kind.WARNING, "", text));
  }

  public void fail(String text) {
    messages.add(new Message(Kind.ERROR, "", text));
  }

  /** The answer's bytes, given the plan as {@link Host#lower} writes it. */
  public byte[] carryOut(byte[] steps) {
    WireWriter wire = new WireWriter().number(messages.size());
    for (Message message : messages) {
      wire.constant(message.kind()).text(message.function()).text(message.text());
    }
    return wire.raw(steps).toBytes();
  }
}
