/* Finds all matches of some patterns in lines of prose and logs, by backtracking. */
#include "patterns.h"
#include <sys/types.h>
#include <xregex.h>

enum { SIZE = 430000 };

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = prose_and_logs(SIZE);
  for (size_t i = 0; i < text.size; i++)
    if (text.bytes[i] == '\n')
      text.bytes[i] = 0;
  for (int i = 0; i < PATTERNS; i++) {
    regex_t pattern;
    REQUIRE(regcomp(&pattern, patterns[i], REG_EXTENDED) == 0);
    size_t count = 0;
    uint64_t hash = 0;
    regmatch_t groups[3];
    for (const char *line = text.bytes; line < text.bytes + text.size; line += strlen(line) + 1)
      for (; regexec(&pattern, line, 3, groups, 0) == 0; line += groups[0].rm_eo, count++)
        hash = mix(hash, groups, sizeof groups);
    report("pattern", i, count, hash);
    regfree(&pattern);
  }
  return 0;
}
