// Stock inlines one into the other and makes a loop. As calls, they would overflow the stack.
void note(long);
long even(long);

static long odd(long n) {
  note(n);
  return even(n - 1) + 1;
}

long even(long n) { return n <= 0 ? 0 : odd(n); }
