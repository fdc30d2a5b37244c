package dev.milestone.llvm.host;

import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.wire.WireReader;

/** Owns one native/Trial: a plan on a private copy of the host's module. */
final class NativeTrial implements AutoCloseable {
  /** What one guarded call came to. The refusal is empty if it succeeded. */
  record Result(String refusal, WireReader payload) {}

  private final long address;
  private final long limitNanos;
  private long usedNanos;
  private boolean faulted;

  /** Each call may take this much CPU time before it is stopped. */
  NativeTrial(long host, byte[] steps, long limitNanos) {
    address = create(host, steps);
    this.limitNanos = limitNanos;
  }

  /** The payload is the address of the optimised module, which lives until it is measured. */
  Result optimise() {
    return check(optimise(address, limitNanos));
  }

  /** The payload is each function's cycles, none unless they are wanted, and then a measurement. */
  Result measure(boolean withCycles) {
    return check(measure(address, withCycles, limitNanos));
  }

  /** The payload holds the features of the optimised module, or else of the input. */
  Result analyse() {
    return check(analyse(address, limitNanos));
  }

  /** The object that was measured. */
  byte[] object() {
    return object(address);
  }

  long usedNanos() {
    return usedNanos;
  }

  /** After a fault the copy is in no state to be freed, so it is leaked. */
  @Override
  public void close() {
    if (!faulted) {
      check(destroy(address, limitNanos));
    }
  }

  private Result check(byte[] answer) {
    WireReader wire = new WireReader(answer);
    String fault = wire.text();
    if (!fault.isEmpty()) {
      faulted = true;
      throw new CandidateFault(fault);
    }
    String refusal = wire.text();
    usedNanos += wire.number();
    return new Result(refusal, wire);
  }

  private static native long create(long host, byte[] steps);

  private static native byte[] optimise(long trial, long limitNanos);

  private static native byte[] measure(long trial, boolean withCycles, long limitNanos);

  private static native byte[] object(long trial);

  private static native byte[] analyse(long trial, long limitNanos);

  private static native byte[] destroy(long trial, long limitNanos);
}
