/* Parses a catalogue in XML, with and without namespaces, in pieces of several sizes. */
#include "input.h"
#include <expat.h>

enum { SIZE = 1500000, PARSES = 10 };

static void put_name(Text *xml, uint32_t name) {
  if (name % 5 == 4)
    put(xml, "dc:");
  put_entry(xml, 100 + name);
}

static void put_element(Text *xml, int depth) {
  static const char *const extras[] = {" &amp; ",  " caf\xc3\xa9 ", " &lt;b&gt; ",      "&#8364;",
                                       "&maker; ", "<!-- note -->", "<![CDATA[a < b]]>"};
  uint32_t name = 4 * depth + rank_below(4);
  put_bytes(xml, "\n          ", 1 + 2 * depth);
  put(xml, "<");
  put_name(xml, name);
  for (uint32_t left = rank_below(3) % 5; left; left--) {
    put(xml, " ");
    put_name(xml, 40 + 3 * left + name % 3);
    put(xml, "=\"");
    if (below(2))
      put_word(xml);
    else
      put_number(xml, rank_below(20));
    put(xml, "\"");
  }
  if (below(8) == 0) {
    put(xml, "/>");
    return;
  }
  put(xml, ">");
  if (depth < 4 && below(depth + 1) == 0) {
    for (int left = 1 + below(5); left; left--)
      put_element(xml, depth + 1);
    put_bytes(xml, "\n          ", 1 + 2 * depth);
  } else {
    (below(4) == 0 ? put_paragraph : put_word)(xml);
    if (below(6) == 0)
      put(xml, extras[rank_below(3)]);
  }
  put(xml, "</");
  put_name(xml, name);
  put(xml, ">");
}

static size_t events;
static uint64_t hash;

/* The handlers look at little of what they are given, so that the time is the parser's. */
static void on_start(void *data, const char *name, const char **attributes) {
  events++;
  hash = hash * 31 + *name;
  for (; *attributes; attributes++)
    hash = hash * 31 + **attributes;
}

static void on_end(void *data, const char *name) { hash = hash * 33 + *name; }
static void on_text(void *data, const char *text, int size) { hash = hash * 31 + size + *text; }

int main(int argc, char **argv) {
  seed_input(argc, argv);
  /* The room is for one more tree of elements. */
  Text xml = new_text(2 * SIZE);
  put(&xml, "<?xml version='1.0' encoding='UTF-8'?>\n"
            "<!DOCTYPE catalogue [<!ENTITY maker 'Maker and Sons'>]>\n"
            "<catalogue xmlns='urn:catalogue' xmlns:dc='urn:dublin-core'>");
  while (xml.size < SIZE)
    put_element(&xml, 0);
  put(&xml, "</catalogue>");
  for (int parse = 0; parse < PARSES; parse++) {
    XML_Parser parser = parse % 2 ? XML_ParserCreateNS(NULL, '|') : XML_ParserCreate(NULL);
    REQUIRE(parser && XML_SetHashSalt(parser, 1));
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    size_t step = 4096 << parse / 2;
    for (size_t at = 0; at < xml.size; at += step) {
      int last = at + step >= xml.size;
      REQUIRE(XML_Parse(parser, xml.bytes + at, last ? xml.size - at : step, last));
    }
    report("pieces of", step, events, hash);
    XML_ParserFree(parser);
  }
  return 0;
}
