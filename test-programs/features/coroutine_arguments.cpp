// While a coroutine is suspended, its caller may write to what a `restrict` argument points to.
// LLVM only knows that once coro-early has run.
#include "check.h"
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

__attribute__((noinline)) Task relay(int *__restrict box, int *__restrict seen) {
  *box = 1;
  co_await std::suspend_always{};
  *seen = *box;
}

int main() {
  int box = 0, seen = 0;
  Task task = relay(&box, &seen);
  box = opaque(7);
  task.handle.resume();
  task.handle.destroy();
  CHECK(seen == 7);
}
