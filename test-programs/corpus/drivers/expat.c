/* Parses XML documents, good and bad, and prints what the parser reports. */
#include "sample.h"
#include <expat.h>
#include <string.h>

static const char *const documents[] = {
    "<?xml version='1.0' encoding='UTF-8'?>"
    "<!DOCTYPE plan [<!ELEMENT plan (recipe+, note?)><!ENTITY tool 'Milestone'>"
    "<!ATTLIST recipe scope (module|function) 'function'>]>"
    "<plan xmlns='urn:plan' xmlns:x='urn:extra' x:by='&tool;'><!-- two recipes -->"
    "<recipe scope='module'>merge &amp; inline</recipe><recipe/>"
    "<?check bytes?><note><![CDATA[a < b]]> caf\xc3\xa9 &#x20AC;</note></plan>",
    "<?xml version='1.0' encoding='ISO-8859-1'?><a b=' x\n y '>na\xefve</a>",
    "<a><b></a></b>",
    "<a b='1' b='2'/>",
    "<a>&missing;</a>",
    "<!DOCTYPE a [<!ENTITY loop '&loop;'>]><a>&loop;</a>",
    "<unbound:a/>",
};

static void on_start(void *data, const char *name, const char **attributes) {
  printf("<%s", name);
  for (; *attributes; attributes += 2)
    printf(" %s='%s'", attributes[0], attributes[1]);
  printf(">");
}

static void on_end(void *data, const char *name) { printf("</%s>", name); }
static void on_text(void *data, const char *text, int size) { printf("%.*s", size, text); }
static void on_comment(void *data, const char *text) { printf("<!--%s-->", text); }

static void parse(const char *document, int size, int step) {
  XML_Parser parser = XML_ParserCreateNS(NULL, '|');
  REQUIRE(parser);
  XML_SetHashSalt(parser, 1);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_text);
  XML_SetCommentHandler(parser, on_comment);
  for (int at = 0; at < size; at += step) {
    int last = at + step >= size;
    if (!XML_Parse(parser, document + at, last ? size - at : step, last)) {
      printf(" error at column %lu: %s", XML_GetCurrentColumnNumber(parser),
             XML_ErrorString(XML_GetErrorCode(parser)));
      break;
    }
  }
  printf("\n");
  XML_ParserFree(parser);
}

int main(void) {
  for (size_t i = 0; i < sizeof documents / sizeof *documents; i++) {
    parse(documents[i], (int)strlen(documents[i]), 1);
    parse(documents[i], (int)strlen(documents[i]), 4096);
  }
  static const char little[] = "\xff\xfe<\0u\0>\0\xac\x20<\0/\0u\0>\0";
  static const char big[] = "\xfe\xff\0<\0u\0>\x20\xac\0<\0/\0u\0>";
  parse(little, sizeof little - 1, 4);
  parse(big, sizeof big - 1, 4);
  return 0;
}
