// Decoders of keys, written so that no address and no branch tells one valid character from
// another.
#include <stddef.h>

typedef unsigned char Byte;

static inline unsigned within(Byte c, Byte low, Byte high) {
  return ~(((c - low) | (high - c)) >> 8) & 0xff;
}

static inline int sextet(Byte c) {
  return ((within(c, 'A', 'Z') & (c - 'A' + 1)) | (within(c, 'a', 'z') & (c - 'a' + 27)) |
          (within(c, '0', '9') & (c - '0' + 53)) | (within(c, '+', '+') & 63)) -
         1;
}

int sextet_elsewhere(Byte c);

size_t valid_by_masks(const Byte *key) {
  size_t at = 0;
  while (within(key[at], 'a', 'z') | within(key[at], '0', '9') | within(key[at], ' ', ' '))
    at++;
  return at;
}

size_t valid_by_comparisons(const Byte *key) {
  size_t at = 0;
  for (Byte c; c = key[at], ((c >= 'a') & (c <= 'z')) | ((c >= '0') & (c <= '9'));)
    at++;
  return at;
}

// That a character is layout or padding is no secret.
void strip(const Byte *key, size_t size, Byte *out) {
  for (size_t at = 0; at < size; at++)
    if (key[at] != ' ' && key[at] != '\r' && key[at] != '\n')
      *out++ = key[at];
}

#define DECODER(name, digit)                                                                       \
  void name(const Byte *key, size_t size, Byte *out) {                                             \
    for (size_t at = 0; at < size; at++)                                                           \
      if (key[at] != '\n' && key[at] != '\r' && key[at] != '=')                                    \
        *out++ = digit(key[at]);                                                                   \
  }

DECODER(decode, sextet)
DECODER(decode_elsewhere, sextet_elsewhere)

void say(const char *message);

// Which of the two checks failed is a secret.
void both(unsigned long padding, unsigned long length) {
  if ((padding > 255) | (length > 4096))
    say("invalid");
}
