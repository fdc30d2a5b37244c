/* Parses nested YAML into events, and emits those as YAML again. */
#include "input.h"
#include <yaml.h>

enum { SIZE = 2400000, ROOM = 2 * SIZE };

static void put_mapping(Text *text, int depth) {
  for (int left = 1 + below(6); left; left--) {
    put_bytes(text, "        ", 2 * depth);
    put_word(text);
    uint32_t kind = below(depth < 3 ? 7 : 5);
    put(text, kind == 0 ? ": [" : kind == 1 ? ": \"" : kind < 5 ? ": " : ":\n");
    if (kind == 0) {
      for (int items = 1 + below(5); items; items--) {
        put_word(text);
        put(text, items > 1 ? ", " : "]\n");
      }
    } else if (kind < 3) {
      put_sentence(text);
      put(text, kind == 1 ? "\"\n" : "\n");
    } else if (kind < 5) {
      put_number(text, rank_below(20));
      put(text, below(6) ? "\n" : " # a count\n");
    } else {
      put_mapping(text, depth + 1);
    }
  }
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Text text = new_text(SIZE), copy = new_text(ROOM);
  while (text.size < SIZE)
    put_mapping(&text, 0);
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  REQUIRE(yaml_parser_initialize(&parser) && yaml_emitter_initialize(&emitter));
  yaml_parser_set_input_string(&parser, (unsigned char *)text.bytes, text.size);
  yaml_emitter_set_output_string(&emitter, (unsigned char *)copy.bytes, ROOM, &copy.size);
  long events = 0;
  for (int ended = 0; !ended; events++) {
    yaml_event_t event;
    REQUIRE(yaml_parser_parse(&parser, &event));
    ended = event.type == YAML_STREAM_END_EVENT;
    REQUIRE(yaml_emitter_emit(&emitter, &event));
  }
  report("events", events, copy.size, mix(0, copy.bytes, copy.size));
  return 0;
}
