/* Finds every match of everyday patterns in UTF-8 prose and logs, line by line. */
#include "input.h"
#include <oniguruma.h>

enum { SIZE = 750000 };

static const char *const patterns[] = {
    "^(\\d{1,3}(?:\\.\\d{1,3}){3}) \\[([^\\]]+)\\] \"(GET|POST) (\\S+) [^\"]*\" (\\d{3}) (\\d+)$",
    "\\b[A-Z][a-z]+\\b",
    "[\\w.+-]+@[\\w-]+\\.[a-z]{2,}",
    "(?i)\\b(?:get|post|error|html|json)\\b",
    "\\b(\\w+) \\1\\b",
    "\"(?:[^\"\\\\]|\\\\.)*\"",
    "(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)",
    "\\w+(?=,)",
    "(?<=\\. ).*?[.,]",
    "/[a-z/]+\\.(?:png|css|js)\\b",
    "HTTP/1\\.1\" 404",
    "\\s+|[[:punct:]]",
};

static void search(int number, const Text *text, OnigRegion *region) {
  const UChar *pattern = (const UChar *)patterns[number];
  regex_t *regex;
  OnigErrorInfo error;
  REQUIRE(onig_new(&regex, pattern, pattern + strlen(patterns[number]), ONIG_OPTION_NONE,
                   ONIG_ENCODING_UTF8, ONIG_SYNTAX_RUBY, &error) == ONIG_NORMAL);
  size_t matches = 0;
  uint64_t hash = 0;
  const UChar *line = (const UChar *)text->bytes, *last = line + text->size;
  for (const UChar *end; line < last; line = end + 1) {
    end = memchr(line, '\n', last - line);
    for (const UChar *at = line;
         at < end && onig_search(regex, line, end, at, end, region, ONIG_OPTION_NONE) >= 0;
         at = line + region->end[0]) {
      matches++;
      for (int group = 0; group < region->num_regs; group++)
        hash = (hash * 31 + region->beg[group]) * 31 + region->end[group];
    }
  }
  report("pattern", number, matches, hash);
  onig_free(regex);
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = new_text(SIZE);
  while (text.size < SIZE) {
    if (below(20) == 0) {
      put(&text, "Zo\xc3\xab <");
      put_word(&text);
      put(&text, "@example.org>: ");
    }
    (below(3) ? put_log_line : put_paragraph)(&text);
  }
  OnigRegion *region = onig_region_new();
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
    search(i, &text, region);
  onig_region_free(region, 1);
  return 0;
}
