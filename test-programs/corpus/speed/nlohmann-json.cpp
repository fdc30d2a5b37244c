/* Parses JSON into maps, vectors and strings, and prints it again. The library is only headers, so
   all of its code is in this unit. */
#include "input.h"
#include <nlohmann/json.hpp>

enum { SIZE = 100000, DOCUMENTS = 36 };

static void put_value(Text *text, int depth) {
  uint32_t kind = depth == 0 ? 6 : below(depth < 4 ? 7 : 5);
  if (kind < 2) {
    put(text, "\"");
    (kind ? put_word : put_sentence)(text);
    put(text, below(8) ? "\"" : "\\n\\u00e9\"");
  } else if (kind < 4) {
    put_number(text, rank_below(20));
    put(text, below(6) ? "" : ".25");
  } else if (kind == 4) {
    put(text, below(2) ? "true" : "null");
  } else {
    put(text, kind == 5 ? "[" : "{\n  ");
    for (int left = 1 + below(7); left; left--) {
      if (kind == 6) {
        put(text, "\"");
        put_word(text);
        put(text, "\": ");
      }
      put_value(text, depth + 1);
      put(text, left > 1 ? ", " : kind == 5 ? "]" : "}\n");
    }
  }
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = new_text(SIZE);
  for (int document = 0; document < DOCUMENTS; document++) {
    text.size = 0;
    put(&text, "[");
    while (text.size < SIZE) {
      put_value(&text, 0);
      put(&text, ",");
    }
    text.bytes[text.size - 1] = ']';
    std::string printed = nlohmann::json::parse(text.bytes, text.bytes + text.size).dump();
    report("document", document, printed.size(), mix(0, printed.data(), printed.size()));
  }
  return 0;
}
