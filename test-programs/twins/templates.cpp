// Built twice. With DEFINES, forward<int> inlines store<int> and so becomes its twin; without, it
// calls it. Whichever copy the linker keeps, store<int> must not lead back to forward<int>.
template <class T> void store(T, T);
template <class T> void forward(T a, T b) { store(a, b); }
extern volatile int first, second;

#ifdef DEFINES
volatile int first, second;
template <class T> void store(T a, T b) {
  first = a * 12345;
  second = b * 54321;
}
template void store<int>(int, int);
void (*hook)(int, int) = forward<int>;
#else
void (*volatile entry)(int, int) = forward<int>;
int main() {
  entry(1, 1);
  return first + second != 66666;
}
#endif
