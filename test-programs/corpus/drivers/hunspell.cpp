// Checks, stems and corrects words against a small dictionary with affixes and compounds.
#include "sample.h"
#include <hunspell.hxx>

static const char affixes[] = "SET UTF-8\nTRY esianrtolcdugmphbyfvkwz\nCOMPOUNDFLAG C\n"
                              "REP 1\nREP f ph\n"
                              "PFX U Y 1\nPFX U 0 un .\n"
                              "SFX D Y 3\nSFX D 0 d e\nSFX D y ied [^aeiou]y\nSFX D 0 ed [^ey]\n"
                              "SFX S Y 2\nSFX S 0 es s\nSFX S 0 s [^s]\n";
static const char dictionary[] =
    "8\ncompile/UDS\ntry/UD\npass/DS\nmile/CS\nstone/CS\ngraph/S\ncaf\xc3\xa9/S\nLLVM\n";

static void write(const char *name, const char *text) {
  FILE *file = fopen(name, "w");
  REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void print(Hunspell &speller, const char *label, char **words, int count) {
  printf(" %s", label);
  for (int i = 0; i < count; i++)
    printf(" %s", words[i]);
  speller.free_list(&words, count);
}

int main() {
  static const char *const words[] = {"uncompiled", "untried", "Passes", "milestones",
                                      "graf",       "compiel", "cafe",   "llvm"};
  write("small.aff", affixes);
  write("small.dic", dictionary);
  Hunspell speller("small.aff", "small.dic", nullptr, false);
  for (const char *word : words) {
    char **found = nullptr;
    bool right = speller.spell(word);
    int count = right ? speller.stem(&found, word) : speller.suggest(&found, word);
    printf("%s", word);
    print(speller, right ? "comes from" : "could be", found, count);
    printf("\n");
  }
  return 0;
}
