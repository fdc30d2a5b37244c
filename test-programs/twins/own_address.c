// Two timers that differ only in which function they arm next: each its own.
struct timer {
  void (*next)(struct timer *);
  int count;
};

__attribute__((noinline)) void wait_for(struct timer *timer, int ticks) { timer->count += ticks; }

#define TIMER(linkage, name)                                                                       \
  linkage void name(struct timer *timer) {                                                         \
    wait_for(timer, timer->count * 3);                                                             \
    timer->next = name;                                                                            \
    wait_for(timer, 20);                                                                           \
  }
TIMER(, left)
TIMER(, right)
TIMER(static, up)
TIMER(static, down)

void (*volatile timers[])(struct timer *) = {left, right, up, down};

int main(void) {
  for (int i = 0; i < 4; i++) {
    struct timer timer = {0, 0};
    timers[i](&timer);
    if (timer.next != timers[i] || timers[i] == timers[(i + 1) % 4])
      return 1;
  }
  return 0;
}
