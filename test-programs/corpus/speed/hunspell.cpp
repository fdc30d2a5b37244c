// Loads an English dictionary, checks a long text, and suggests corrections for a few typos.
// The second and third arguments are the affixes and the dictionary.
#include "input.h"
#include <hunspell.hxx>
#include <string>
#include <vector>

enum { CHECKED = 80000, CORRECTED = 2 };

static std::vector<std::string> stems_in(const char *dictionary) {
  std::vector<std::string> stems;
  FILE *file = fopen(dictionary, "r");
  REQUIRE(file);
  for (char line[256]; fgets(line, sizeof line, file);)
    stems.emplace_back(line, strcspn(line, "/\t\r\n"));
  fclose(file);
  return stems;
}

static void mistype(std::string &word) {
  word[below(word.size())] = static_cast<char>('a' + below(26));
}

int main(int argc, char **argv) {
  static const char *const endings[] = {"s", "ed", "ing", "'s", "ly", "er", "ness"};
  REQUIRE(argc == 4);
  seed_input(argc, argv);
  std::vector<std::string> stems = stems_in(argv[3]);
  Hunspell speller(argv[2], argv[3], nullptr, false);
  size_t offset = below(stems.size()), right = 0;
  uint64_t hash = 0;
  std::string word;
  for (int i = 0; i < CHECKED; i++) {
    word = stems[(offset + rank_below(15) * size_t{7919}) % stems.size()];
    if (below(3) == 0)
      word += endings[rank_below(3)];
    if (below(10) == 0 && word[0] >= 'a')
      word[0] += 'A' - 'a';
    if (below(50) == 0)
      mistype(word);
    bool known = speller.spell(word.c_str());
    right += known;
    hash = hash * 31 + known;
  }
  report("words", CHECKED, right, hash);
  for (int i = 0; i < CORRECTED; i++) {
    do {
      word = stems[below(stems.size())];
      mistype(word);
    } while (word.size() < 6 || word.size() > 9 || speller.spell(word.c_str()));
    char **found = nullptr;
    int count = speller.suggest(&found, word.c_str());
    printf("%s:", word.c_str());
    for (int j = 0; j < count; j++)
      printf(" %s", found[j]);
    printf("\n");
    speller.free_list(&found, count);
  }
  return 0;
}
