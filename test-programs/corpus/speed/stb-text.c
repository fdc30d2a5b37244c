/* Prints C statements with stb_sprintf, and splits them into tokens with stb_c_lexer. */
#undef STB_C_LEXER_IMPLEMENTATION
#undef STB_SPRINTF_IMPLEMENTATION
#include "input.h"
#include <stb_c_lexer.h>
#include <stb_sprintf.h>

enum { SIZE = 500000, FILES = 17 };

static const char *name(void) { return vocabulary[rank_below(13)]; }

static int print_statement(char *to) {
  const char *a = name(), *b = name();
  int number = rank_below(20);
  switch (below(6)) {
  case 0:
    return stbsp_sprintf(to, "  if (%s->%s >= %d)\n  ", a, b, number);
  case 1:
    return stbsp_sprintf(to, "  %s[%u] += %.3f * %s;\n", a, number % 64, number / 7.0, b);
  case 2:
    return stbsp_sprintf(to, "  %s(\"%s\\n\", 0x%04x);\n", a, b, number);
  case 3:
    return stbsp_sprintf(to, "  /* %-12s %8d %s */\n", a, -number, b);
  case 4:
    return stbsp_sprintf(to, "  double %s_%s = %g;\n", a, b, 1.0 / (number + 3));
  default:
    return stbsp_sprintf(to, "  return %s && *%s != '%c';\n", a, b, 'a' + number % 26);
  }
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = new_text(SIZE);
  for (int file = 0; file < FILES; file++) {
    for (text.size = 0; text.size < SIZE;)
      text.size += print_statement(text.bytes + text.size);
    stb_lexer lexer;
    char store[256];
    stb_c_lexer_init(&lexer, text.bytes, text.bytes + text.size, store, sizeof store);
    uint64_t hash = mix(0, text.bytes, text.size);
    size_t tokens = 0;
    for (; stb_c_lexer_get_token(&lexer); tokens++) {
      REQUIRE(lexer.token != CLEX_parse_error);
      hash = hash * 31 + lexer.token;
    }
    report("file", file, tokens, hash);
  }
  return 0;
}
