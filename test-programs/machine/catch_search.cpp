// In WebAssembly, a call in a handler must name the handler, or it is taken for unreachable.
extern "C" int puts(const char *text);
void work();
void report(long length);

void attempt(const char *text) {
  try {
    work();
  } catch (...) {
    const char *end = text;
    while (*end)
      end++;
    report(end - text);
  }
  puts(text);
}
