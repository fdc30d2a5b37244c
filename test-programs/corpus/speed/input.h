/* Generated input for the speed drivers, whose first argument is a seed. Valid as C and as C++.
   It is large and varied enough that no branch predictor can learn it by heart. */
#ifndef MILESTONE_INPUT_H
#define MILESTONE_INPUT_H

#include "../drivers/sample.h"
#include <string.h>

enum { WORDS = 8192, WORD_ROOM = 16, SLACK = 1 << 16 };

typedef struct {
  char *bytes;
  size_t size;
} Text;

static uint64_t input_state;
static char vocabulary[WORDS][WORD_ROOM];
static unsigned char word_length[WORDS];

static inline uint32_t below(uint32_t limit) {
  input_state = input_state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)((input_state >> 32) * limit >> 32);
}

/* Zipf's law, roughly: each doubling of the rank is as likely as the last. */
static inline uint32_t rank_below(uint32_t bits) {
  uint32_t octave = 1u << below(bits);
  return octave + below(octave) - 1;
}

static inline void seed_input(int argc, char **argv) {
  static const char consonants[] = "tttnnnssshhrrrddllcmwfgpbvk", vowels[] = "eeeeaaaooiiuy";
  input_state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
  for (int word = 0; word < WORDS; word++) {
    int length = 2 + below(word < 32 ? 3 : word < 512 ? 6 : 10);
    int vowel = below(4) == 0;
    for (int i = 0; i < length; i++, vowel = vowel ? below(6) == 0 : below(4) != 0)
      vocabulary[word][i] =
          vowel ? vowels[below(sizeof vowels - 1)] : consonants[below(sizeof consonants - 1)];
    word_length[word] = (unsigned char)length;
  }
}

static inline void *allocate(size_t size) {
  void *bytes = malloc(size);
  REQUIRE(bytes);
  return bytes;
}

/* A text that has room for one more paragraph or record while it is shorter than size. */
static inline Text new_text(size_t size) {
  Text text = {(char *)allocate(size + SLACK), 0};
  return text;
}

static inline void put_bytes(Text *text, const void *bytes, size_t size) {
  memcpy(text->bytes + text->size, bytes, size);
  text->size += size;
}

static inline void put(Text *text, const char *string) { put_bytes(text, string, strlen(string)); }

static inline void put_entry(Text *text, uint32_t word) {
  memcpy(text->bytes + text->size, vocabulary[word], WORD_ROOM);
  text->size += word_length[word];
}

static inline void put_word(Text *text) { put_entry(text, rank_below(13)); }

static inline void put_number(Text *text, uint32_t number) {
  char digits[10];
  int count = 0;
  do
    digits[count++] = (char)('0' + number % 10);
  while (number /= 10);
  while (count)
    text->bytes[text->size++] = digits[--count];
}

/* Each word has a usual successor, so that phrases recur as they do in prose. */
static inline void put_sentence(Text *text) {
  size_t start = text->size;
  uint32_t word = rank_below(13);
  for (int left = 3 + below(18); left; left--) {
    put_entry(text, word);
    if (left > 1 && below(12) == 0)
      put(text, ",");
    put_bytes(text, left > 1 ? " " : ".", 1);
    word = below(3) ? rank_below(13) : (word * 2654435761u >> 23);
  }
  text->bytes[start] += 'A' - 'a';
}

static inline void put_paragraph(Text *text) {
  for (int left = 1 + below(6); left; left--) {
    put_sentence(text);
    put_bytes(text, left > 1 ? " " : "\n", 1);
  }
}

/* A line of a web server's log. */
static inline void put_log_line(Text *text) {
  static const char *const endings[] = {".html", "/", ".png", ".js", "?page=2", ".css", ".json"};
  uint32_t client = rank_below(10) * 2654435761u;
  for (int i = 0; i < 4; i++) {
    put_number(text, client >> 8 * i & 255);
    put_bytes(text, i < 3 ? "." : " ", 1);
  }
  put(text, "[2024-03-17T");
  put_number(text, 10 + (uint32_t)(text->size >> 18) % 14);
  put(text, ":");
  put_number(text, 10 + (uint32_t)(text->size >> 12) % 50);
  put(text, below(8) ? "] \"GET " : "] \"POST ");
  for (int depth = 1 + below(3); depth; depth--) {
    put(text, "/");
    put_entry(text, rank_below(9));
  }
  put(text, endings[rank_below(3)]);
  put(text, below(10) ? " HTTP/1.1\" 200 " : " HTTP/1.1\" 404 ");
  put_number(text, rank_below(17));
  put(text, "\n");
}

/* A row of a binary table: a key, small numbers, and a field of noise. */
static inline void put_record(Text *text) {
  uint32_t key = (uint32_t)text->size / 24, kind = rank_below(4), count = rank_below(14);
  uint32_t fields[6] = {key, kind, 0, count, below(1u << 24), 0x3f800000u + (kind << 19)};
  put_bytes(text, fields, sizeof fields);
}

/* What an archive holds: files of prose, of logs and of tables, in turn. */
static inline char *mixed_files(size_t size) {
  Text text = new_text(size);
  for (int file = 0; text.size < size; file++) {
    size_t end = text.size + 8000 + below(50000);
    while (text.size < end && text.size < size)
      (file % 4 == 3 ? put_record : file % 4 == 1 ? put_log_line : put_paragraph)(&text);
  }
  return text.bytes;
}

/* Eight bytes at a time, so that checking costs little beside the work. */
static inline uint64_t mix(uint64_t hash, const void *data, size_t size) {
  const char *bytes = (const char *)data;
  for (uint64_t word; size >= 8; size -= 8, bytes += 8) {
    memcpy(&word, bytes, 8);
    hash = ((hash << 5 | hash >> 59) ^ word) * 0x9e3779b97f4a7c15u;
  }
  while (size--)
    hash = hash * 31 + (unsigned char)*bytes++;
  return hash;
}

static inline void report(const char *what, long setting, size_t count, uint64_t hash) {
  printf("%s %ld: %zu, checksum %016llx\n", what, setting, count, (unsigned long long)hash);
}

#endif
