/* Counts the words of a text and prints the most frequent ones. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1024, LONGEST_WORD = 64 };

struct entry {
  struct entry *next;
  size_t count;
  char word[];
};

struct table {
  struct entry *buckets[BUCKETS];
  size_t size;
};

static size_t hash(const char *word) {
  size_t value = 5381;
  while (*word)
    value = value * 33 + (unsigned char)*word++;
  return value % BUCKETS;
}

int table_add(struct table *table, const char *word) {
  struct entry **slot = &table->buckets[hash(word)];
  while (*slot && strcmp((*slot)->word, word) != 0)
    slot = &(*slot)->next;
  if (!*slot) {
    *slot = calloc(1, sizeof **slot + strlen(word) + 1);
    if (!*slot)
      return -1;
    strcpy((*slot)->word, word);
    table->size++;
  }
  (*slot)->count++;
  return 0;
}

void table_clear(struct table *table) {
  for (size_t i = 0; i < BUCKETS; i++) {
    while (table->buckets[i]) {
      struct entry *first = table->buckets[i];
      table->buckets[i] = first->next;
      free(first);
    }
  }
  table->size = 0;
}

static int by_count(const void *left, const void *right) {
  const struct entry *a = *(const struct entry *const *)left;
  const struct entry *b = *(const struct entry *const *)right;
  if (a->count != b->count)
    return a->count < b->count ? 1 : -1;
  return strcmp(a->word, b->word);
}

int table_print(const struct table *table, size_t limit) {
  struct entry **sorted = calloc(table->size + 1, sizeof *sorted);
  if (!sorted)
    return -1;
  size_t size = 0;
  for (size_t i = 0; i < BUCKETS; i++)
    for (struct entry *entry = table->buckets[i]; entry; entry = entry->next)
      sorted[size++] = entry;
  qsort(sorted, size, sizeof *sorted, by_count);
  for (size_t i = 0; i < size && i < limit; i++)
    printf("%7zu %s\n", sorted[i]->count, sorted[i]->word);
  free(sorted);
  return 0;
}

static size_t read_word(FILE *input, char *word) {
  size_t length = 0;
  for (int c; (c = getc(input)) != EOF;) {
    if (isalpha(c) && length < LONGEST_WORD - 1)
      word[length++] = (char)tolower(c);
    else if (length > 0)
      break;
  }
  word[length] = '\0';
  return length;
}

int main(int argc, char **argv) {
  static struct table table;
  char word[LONGEST_WORD];
  int status = 0;
  while (status == 0 && read_word(stdin, word) > 0)
    status = table_add(&table, word);
  if (status == 0)
    status = table_print(&table, argc > 1 ? strtoul(argv[1], NULL, 10) : 10);
  if (status != 0)
    perror(argv[0]);
  table_clear(&table);
  return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
