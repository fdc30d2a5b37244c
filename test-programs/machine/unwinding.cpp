// Throws through frames of many shapes, then runs them an instruction at a time and unwinds from
// each, as a profiler would. For x86-64. It prints a checksum, and fails if any unwinding does.
#include <csignal>
#include <cstdio>
#include <unwind.h>

#define APART __attribute__((noinline))

static unsigned sum;
static volatile bool may_throw = true;

APART unsigned mix(unsigned value) { return sum = (sum ^ value) * 16777619u + (sum >> 13); }

struct Guard {
  unsigned value;
  ~Guard() { mix(value); }
};

APART unsigned risky(unsigned a, unsigned b = 0, unsigned c = 0, unsigned d = 0, unsigned e = 0,
                     unsigned f = 0, unsigned g = 0, unsigned h = 0) {
  if (a % 7 == 0 && may_throw)
    throw a;
  if (a % 11 == 0 && may_throw)
    throw 'x';
  return mix(a + b + c + d + e + f + g + h);
}

APART unsigned early(unsigned a, unsigned b) {
  if (a % 3 == 0)
    return b;
  if (a % 5 == 0)
    return risky(b);
  Guard guard{a};
  for (unsigned i = 0; i < a % 4; i++)
    if (risky(b + i) % 4 == 0)
      return i;
  return b & 1 ? risky(a, b, 1, 2, 3, 4, a ^ b, 6) : a;
}

APART unsigned catches(unsigned a, unsigned b, unsigned c) {
  unsigned d = a * b, e = b * c, f = a ^ c;
  for (unsigned i = 0; i < 3; i++) {
    try {
      Guard guard{d};
      switch (a % 5) {
      case 0:
        d += early(b, c);
        break;
      case 1:
        e ^= risky(c, d, e, f, a, b, i, 7);
        [[fallthrough]];
      case 2:
        f += early(e, d);
        break;
      case 3:
        return d + e;
      default:
        b = risky(f) + e;
      }
    } catch (unsigned thrown) {
      if (thrown & 8)
        throw;
      c += thrown + d * e + f;
    }
    a = a / 3 + c;
  }
  return a + b + c + d + e + f;
}

static void *outermost;
static volatile int steps, lost;

static void on_step(int) {
  bool found = false;
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *found) {
        *static_cast<bool *>(found) |= _Unwind_GetIP(frame) == (_Unwind_Ptr)outermost;
        return _URC_NO_REASON;
      },
      &found);
  steps = steps + 1;
  lost = lost + !found;
}

APART void flip_trap_flag() {
  __asm__ volatile("pushfq; .cfi_adjust_cfa_offset 8; xorq $256, (%rsp);"
                   "popfq; .cfi_adjust_cfa_offset -8");
}

int main() {
  for (unsigned round = 0; round < 300; round++) {
    try {
      mix(catches(mix(round), mix(1), mix(2)));
    } catch (...) {
      mix(round);
    }
  }
  outermost = __builtin_return_address(0);
  may_throw = false;
  std::signal(SIGTRAP, on_step);
  flip_trap_flag();
  for (unsigned round = 0; round < 25; round++)
    mix(catches(mix(round), mix(1), mix(2)));
  flip_trap_flag();
  std::printf("%x\n", sum);
  return steps < 1000 || lost > 0;
}
