// LLVM 19's loop-fusion joins these loops, although each wide load reads what the next iteration
// stores. The program then exits with 1.
__attribute__((noinline)) void pairs(int *restrict in, int *restrict out) {
  long i = 0;
  do
    in[i] = i * i + 1;
  while (++i != 10);
  i = 0;
  do {
    long both;
    __builtin_memcpy(&both, in + i, sizeof both);
    out[i] = both / 1000;
  } while (++i != 10);
}

int in[40], out[40];

int main(void) {
  pairs(in, out);
  return out[0] == 0;
}
