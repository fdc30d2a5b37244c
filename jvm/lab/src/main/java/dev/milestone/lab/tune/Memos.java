package dev.milestone.lab.tune;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.milestone.lab.trials.Subject;
import dev.milestone.lab.trials.TrialStore;
import java.io.IOException;
import java.util.Optional;

/**
 * What a run works out besides its trials. It is kept, so that a resumed run takes the same course.
 */
record Memos(TrialStore store, Subject subject) {
  private static final Gson GSON = new GsonBuilder().serializeSpecialFloatingPointValues().create();

  /** Work whose result is worth keeping. */
  interface Work<T> {
    T get() throws IOException;
  }

  <T> Optional<T> find(String name, Class<T> type) {
    return store.recall(subject, name).map(json -> GSON.fromJson(json, type));
  }

  <T> T of(String name, Class<T> type, Work<T> work) throws IOException {
    Optional<T> known = find(name, type);
    return known.isPresent() ? known.get() : keep(name, type, work.get());
  }

  <T> T keep(String name, Class<T> type, T value) {
    return GSON.fromJson(store.remember(subject, name, GSON.toJson(value)), type);
  }
}
