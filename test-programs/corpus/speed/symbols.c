/* Does a linker's chores: demangles C++ names, keeps them in a hash table and a splay tree, and
   takes digests of them. */
#include "input.h"
#include <demangle.h>
#include <hashtab.h>
#include <md5.h>
#include <sha1.h>
#include <splay-tree.h>

enum { SYMBOLS = 48000, ROOM = 200 * SYMBOLS };

static void put_name(Text *text) {
  uint32_t word = rank_below(13);
  put_number(text, word_length[word]);
  put_entry(text, word);
}

static void put_type(Text *text, int depth) {
  static const char *const plain[] = {"i", "m", "PKc", "b", "d", "RKSs", "Pv", "S_"};
  if (depth == 0 || below(3)) {
    put(text, plain[below(8)]);
    return;
  }
  put(text, below(2) ? "RK" : "P");
  put_name(text);
  if (below(2)) {
    put(text, "I");
    for (int left = 1 + below(2); left; left--)
      put_type(text, depth - 1);
    put(text, "E");
  }
}

static void put_symbol(Text *text) {
  put(text, below(4) ? "_ZN" : "_ZNK");
  for (int left = 2 + below(3); left; left--)
    put_name(text);
  put(text, "E");
  for (int left = 1 + below(4); left; left--)
    put_type(text, 2);
  put_bytes(text, "", 1);
}

static void append(const char *bytes, size_t size, void *text) { put_bytes(text, bytes, size); }

static int same(const void *a, const void *b) { return strcmp(a, b) == 0; }

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text symbol = new_text(0), names = new_text(ROOM);
  htab_t table = htab_create(16, htab_hash_string, same, NULL);
  splay_tree sizes = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
  for (int i = 0; i < SYMBOLS; i++) {
    symbol.size = 0;
    put_symbol(&symbol);
    char *name = names.bytes + names.size;
    REQUIRE(cplus_demangle_v3_callback(symbol.bytes, DMGL_PARAMS | DMGL_ANSI, append, &names));
    put_bytes(&names, "", 1);
    *htab_find_slot(table, name, INSERT) = name;
    splay_tree_insert(sizes, rank_below(14), symbol.size);
  }
  uint32_t digests[9];
  md5_buffer(names.bytes, names.size, digests);
  sha1_buffer(names.bytes, names.size, digests + 4);
  report("names", splay_tree_max(sizes)->value, htab_elements(table),
         mix(0, digests, sizeof digests));
  return 0;
}
