// Unwinding runs each destructor once and in order, and finds the right handler.
#include "check.h"
#include <exception>

static unsigned long trail;

struct Marker {
  int digit;
  ~Marker() { trail = trail * 10 + digit; }
};
struct Fault {
  virtual ~Fault() = default;
  virtual int code() const { return 1; }
};
struct Overflow : Fault {
  int code() const override { return 2; }
};

void descend(int depth, int kind) {
  Marker marker{depth};
  if (depth < 3)
    descend(depth + 1, kind);
  else if (kind == 0)
    throw Overflow();
  else if (kind == 1)
    throw 7;
  else if (kind == 2)
    throw 2.5;
}

// Twins but for the type that they catch.
int catchesInt(int kind) {
  try {
    descend(3, kind);
  } catch (int) {
    return 1;
  }
  return 0;
}
int catchesDouble(int kind) {
  try {
    descend(3, kind);
  } catch (double) {
    return 1;
  }
  return 0;
}

int classify(int kind) {
  try {
    Marker outer{9};
    try {
      descend(1, kind);
    } catch (int number) {
      Marker handler{number};
      throw;
    }
    return 0;
  } catch (const Fault &fault) {
    return fault.code();
  } catch (...) {
    return std::uncaught_exceptions() - 1;
  }
}

int main() {
  const int codes[] = {2, -1, -1, 0};
  const unsigned long trails[] = {3219, 32179, 3219, 3219};
  for (int kind = 0; kind < opaque(4); kind++) {
    trail = 0;
    CHECK(classify(kind) == codes[kind]);
    CHECK(trail == trails[kind]);
  }
  CHECK(catchesInt(opaque(1)) && catchesDouble(opaque(2)));
}
