/* Finds all matches of some patterns in prose and logs, with their groups, by automata. */
#include "patterns.h"
#include <re2/re2.h>

enum { SIZE = 3000000 };

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = prose_and_logs(SIZE);
  for (int i = 0; i < PATTERNS; i++) {
    RE2 pattern(patterns[i]);
    REQUIRE(pattern.ok());
    re2::StringPiece rest(text.bytes, text.size), first, second;
    size_t count = 0;
    uint64_t hash = 0;
    for (; RE2::FindAndConsume(&rest, pattern, &first, &second); count++)
      hash = (hash * 31 + first.size()) * 31 + (second.data() - text.bytes);
    report("pattern", i, count, hash);
  }
  return 0;
}
