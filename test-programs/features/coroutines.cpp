// Coroutines are split whatever passes are left out, and their frames are destroyed once.
#include "check.h"
#include <coroutine>

static int alive;

struct Local {
  Local() { alive++; }
  ~Local() { alive--; }
};

struct Series {
  struct promise_type {
    long value;
    Series get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long next) {
      value = next;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle handle;
  ~Series() { handle.destroy(); }
  bool advance() { return handle.resume(), !handle.done(); }
  long value() const { return handle.promise().value; }
};

Series fibonacci() {
  Local local;
  for (long a = 0, b = 1;; b += a, a = b - a)
    co_yield a;
}

Series evenOnes(int count) {
  Local local;
  Series all = fibonacci();
  while (count > 0 && all.advance())
    if (all.value() % 2 == 0) {
      count--;
      co_yield all.value();
    }
}

// Each round hands over to the coroutine itself. Without a tail call the stack would overflow.
struct Again : std::suspend_always {
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) { return self; }
};

Series spin(int rounds) {
  long done = 0;
  for (; done < rounds; done++)
    co_await Again{};
  co_yield done;
}

int main() {
  long sum = 0;
  for (Series even = evenOnes(opaque(6)); even.advance();)
    sum += even.value();
  CHECK(sum == 0 + 2 + 8 + 34 + 144 + 610);
  CHECK(alive == 0);
  Series spinner = spin(opaque(1000000));
  CHECK(spinner.advance() && spinner.value() == 1000000);
}
