// Built twice. Both objects merge the same two instances, and the program keeps one copy.
int note(int);

template <class Tag> int total(int x) {
  return note(x) * 7 + note(x + 1) * 9 + note(x + 2) * 11 + note(3);
}

#ifdef DEFINES
int other(int x) { return total<char>(x) + total<long>(x) + total<char>(1) + total<long>(2); }
#else
int other(int);
__attribute__((noinline)) int note(int x) {
  static volatile int zero;
  return x + zero;
}
int main(int count, char **) {
  return total<char>(count) + total<long>(count) + total<char>(1) + total<long>(2) != other(count);
}
#endif
