/* Extended POSIX regular expressions, none of which matches nothing, and a text to search. */
#ifndef MILESTONE_PATTERNS_H
#define MILESTONE_PATTERNS_H

#include "input.h"

static const char *const patterns[] = {
    "([A-Z][a-z]+) ([a-z]+)",
    "([0-9]+)\\.([0-9]+)\\.[0-9]+\\.[0-9]+",
    "(GET|POST) (/[a-z]+)+\\.(html|png|css)",
    "([a-z]+)(ed|es|er|en)[,.]",
    " (t[aeiou]|s[aeiou]|n[aeiou])([a-z]*) ",
    "\"([^\"]*)\" (404|500)",
    "([aeiou]{2,})([^aeiou ]+)",
};

enum { PATTERNS = sizeof patterns / sizeof *patterns };

static inline Text prose_and_logs(size_t size) {
  Text text = new_text(size);
  while (text.size < size)
    (below(3) ? put_log_line : put_paragraph)(&text);
  return text;
}

#endif
