package dev.milestone.plugin;

import dev.milestone.core.host.HostFacts;
import dev.milestone.core.options.Options;
import dev.milestone.inference.OnnxLibraries;

/**
 * Starts ONNX Runtime, the slowest part of the start-up, as soon as a compile looks like needing a
 * model. If that fails, the model's own attempt reports it.
 */
final class PendingRuntime extends Pending<Boolean> implements AutoCloseable {
  PendingRuntime(HostFacts facts, Options options) {
    if (options.threads() > 1 && options.plan() == null && facts.reasonForStock().isEmpty()) {
      start(options);
    }
  }

  @Override
  Boolean load() {
    OnnxLibraries.load();
    return true;
  }

  @Override
  public void close() {
    await();
  }
}
