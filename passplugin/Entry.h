// What a loader passes to the engine, once it knows that the host suits it.
#pragma once

namespace milestone {

struct Entry {
  /// The folder that holds bin/ and lib/.
  const char *Home;
  /// The Maven module, and the class in it, that decide what a compile does.
  const char *JavaModule;
  const char *JavaClass;
};

} // namespace milestone
