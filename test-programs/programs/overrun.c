// Writes past a buffer, which a stack protector must notice.
static void fill(volatile char *bytes, int count) {
  for (int i = 0; i < count; i++)
    bytes[i] = 'x';
}

__attribute__((noinline)) int overrun(int count) {
  char buffer[16];
  fill(buffer, count);
  return buffer[0];
}

int main(int argc, char **argv) { return overrun(argc * 64) == argv[0][0]; }
