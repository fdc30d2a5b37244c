/* Turns Markdown into HTML, and gives that typographic punctuation. */
#include "input.h"
#include <html.h>
#include <markdown.h>

enum { SIZE = 400000, RENDERS = 18 };

static void put_line(Text *text) {
  static const char *const marks[][2] = {{"*", "*"},   {"**", "**"},         {"`", "`"},
                                         {"\"", "\""}, {"[", "](a/b.html)"}, {"<b>", "</b> &"}};
  for (int left = 4 + below(10); left; left--) {
    uint32_t mark = below(50);
    put(text, mark < 6 ? marks[mark][0] : "");
    put_word(text);
    put(text, mark < 6 ? marks[mark][1] : "");
    put(text, left > 1 ? " " : "\n");
  }
}

static void put_block(Text *text) {
  static const char *const starts[] = {"", "", "", "", "- ", "1. ", "> ", "    ", "## "};
  uint32_t kind = below(9);
  for (int left = kind == 8 ? 1 : 1 + below(6); left; left--) {
    put(text, starts[kind]);
    put_line(text);
  }
  put(text, "\n");
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = new_text(SIZE);
  while (text.size < SIZE)
    put_block(&text);
  struct buf *html = bufnew(SIZE), *typeset = bufnew(SIZE);
  for (int render = 0; render < RENDERS; render++) {
    struct sd_callbacks callbacks;
    struct html_renderopt options;
    sdhtml_renderer(&callbacks, &options, 0);
    int extensions = render % 2 ? MKDEXT_TABLES | MKDEXT_FENCED_CODE | MKDEXT_AUTOLINK : 0;
    struct sd_markdown *parser = sd_markdown_new(extensions, 16, &callbacks, &options);
    html->size = typeset->size = 0;
    sd_markdown_render(html, (const uint8_t *)text.bytes, text.size, parser);
    sdhtml_smartypants(typeset, html->data, html->size);
    report("extensions", extensions, typeset->size, mix(0, typeset->data, typeset->size));
    sd_markdown_free(parser);
  }
  return 0;
}
