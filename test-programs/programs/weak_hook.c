// Inlining would put the buffer under the call of a hook, whose real stack use is unknown.
volatile int value;

__attribute__((weak)) void hook(void) {}

static void part(int index, int more) {
  volatile char buffer[200];
  buffer[index] = 1;
  if (more) {
    value = buffer[value];
    value = buffer[value + 1];
    value = 3;
  }
}

void with_hook(int index) {
  part(index, 1);
  hook();
  value = 1;
}

void without_hook(void) {
  part(2, 0);
  value = 2;
}
