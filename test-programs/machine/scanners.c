// Loops that look for bytes. Each is run on every byte, and on text that ends where its page does.
#include <stdio.h>
#include <sys/mman.h>

#define APART __attribute__((noinline))
typedef unsigned char Byte;

static volatile unsigned sink;

APART size_t find(const Byte *text, size_t at, size_t size) {
  while (at < size && text[at] != '\n')
    at++;
  return at;
}

APART int find_high(const char *text, int size) {
  int weight = 7;
  for (int at = 0; at < size && text[at] != (char)0xe9; at++)
    weight -= 3;
  return weight;
}

APART size_t length(const Byte *text) {
  const Byte *end = text;
  while (*end)
    end++;
  return end - text;
}

APART size_t name(const char *text) {
  size_t at = 0;
  for (char c;
       c = text[at], (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c < -9;)
    at++;
  return at;
}

APART unsigned markup(const Byte *text, size_t size) {
  unsigned hash = 0;
  for (size_t at = 0; at < size; at++) {
    switch (text[at]) {
    case '<':
      sink = hash;
      break;
    case '&':
    case 200:
      hash += sink;
      break;
    case 0:
      return hash;
    }
    hash = hash * 31 + text[at];
  }
  return hash;
}

// No iteration of these can be left out.
APART unsigned sum(const Byte *text, size_t size) {
  unsigned total = 0;
  for (size_t at = 0; at < size && text[at] != '\n'; at++)
    total += text[at];
  return total;
}

APART size_t find_even(const Byte *text, size_t size) {
  size_t at = 0;
  for (int left = size / 2; left > 0 && text[at] != '\n'; left--)
    at += 2;
  return at;
}

APART size_t poll(const volatile Byte *port, size_t size) {
  size_t at = 0;
  while (at < size && port[at] != '\n')
    at++;
  return at;
}

int main(void) {
  enum { PAGE = 4096, SIZE = 40 };
  Byte *page = mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(page + PAGE, PAGE, PROT_NONE);
  Byte *text = page + PAGE - SIZE;
  for (int byte = 0; byte < 256; byte++) {
    unsigned long hash = 0;
    for (int place = 0; place < SIZE - 2; place++) {
      for (int at = 0; at < SIZE; at++)
        text[at] = at == place ? byte : at == SIZE - 2 ? '\n' : at == SIZE - 1 ? 0 : 'a' + at % 26;
      for (int size = 0; size <= SIZE; size++) {
        size_t found[] = {find(text, size / 3, size), find_high((char *)text, size),
                          markup(text, size),         sum(text, size),
                          find_even(text, size),      poll(text, size)};
        for (int i = 0; i < 6; i++)
          hash = hash * 31 + found[i];
      }
      // The bound lies beyond the page, but the byte is found before.
      hash = hash * 31 + find(text, 0, -1);
      hash = (hash * 31 + length(text)) * 31 + name((char *)text);
    }
    printf("%lx\n", hash);
  }
  return 0;
}
