// Compiles expressions to bytecode, runs them, and sorts and sums the results. It is ordinary
// code of many shapes, and needs only printf, so that it runs on every target.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum opcode { PUSH, LOAD, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LESS, NEGATE, STOP };

struct instruction {
  enum opcode opcode;
  int32_t operand;
};

struct compiler {
  const char *text;
  struct instruction code[96];
  int length;
  const char *error;
};

struct tally {
  char word[12];
  unsigned count;
};

void parse_comparison(struct compiler *compiler);

static int is_digit(char c) { return c >= '0' && c <= '9'; }

static char peek(struct compiler *compiler) {
  while (*compiler->text == ' ')
    compiler->text++;
  return *compiler->text;
}

void emit(struct compiler *compiler, enum opcode opcode, int32_t operand) {
  if (compiler->length == 96) {
    compiler->error = "too long";
    return;
  }
  compiler->code[compiler->length].opcode = opcode;
  compiler->code[compiler->length++].operand = operand;
}

void parse_atom(struct compiler *compiler) {
  char next = peek(compiler);
  if (is_digit(next)) {
    int32_t number = 0;
    while (is_digit(*compiler->text))
      number = number * 10 + (*compiler->text++ - '0');
    emit(compiler, PUSH, number);
  } else if (next >= 'a' && next <= 'd') {
    compiler->text++;
    emit(compiler, LOAD, next - 'a');
  } else if (next == '-') {
    compiler->text++;
    parse_atom(compiler);
    emit(compiler, NEGATE, 0);
  } else if (next == '(') {
    compiler->text++;
    parse_comparison(compiler);
    if (peek(compiler) == ')')
      compiler->text++;
    else
      compiler->error = "unclosed bracket";
  } else {
    compiler->error = "operand expected";
  }
}

void parse_product(struct compiler *compiler) {
  parse_atom(compiler);
  for (char sign; (sign = peek(compiler)) == '*' || sign == '/' || sign == '%';) {
    compiler->text++;
    parse_atom(compiler);
    emit(compiler, sign == '*' ? MULTIPLY : sign == '/' ? DIVIDE : REMAINDER, 0);
  }
}

void parse_sum(struct compiler *compiler) {
  parse_product(compiler);
  for (char sign; (sign = peek(compiler)) == '+' || sign == '-';) {
    compiler->text++;
    parse_product(compiler);
    emit(compiler, sign == '+' ? ADD : SUBTRACT, 0);
  }
}

void parse_comparison(struct compiler *compiler) {
  parse_sum(compiler);
  if (peek(compiler) == '<') {
    compiler->text++;
    parse_sum(compiler);
    emit(compiler, LESS, 0);
  }
}

int32_t evaluate(const struct instruction *code, const int32_t *variables) {
  int32_t stack[32];
  int top = -1;
  for (;; code++) {
    switch (code->opcode) {
    case PUSH:
      stack[++top] = code->operand;
      break;
    case LOAD:
      stack[++top] = variables[code->operand];
      break;
    case ADD:
      top--;
      stack[top] += stack[top + 1];
      break;
    case SUBTRACT:
      top--;
      stack[top] -= stack[top + 1];
      break;
    case MULTIPLY:
      top--;
      stack[top] *= stack[top + 1];
      break;
    case DIVIDE:
      top--;
      stack[top] = stack[top + 1] ? stack[top] / stack[top + 1] : 0;
      break;
    case REMAINDER:
      top--;
      stack[top] = stack[top + 1] ? stack[top] % stack[top + 1] : 0;
      break;
    case LESS:
      top--;
      stack[top] = stack[top] < stack[top + 1];
      break;
    case NEGATE:
      stack[top] = -stack[top];
      break;
    case STOP:
      return stack[top];
    }
  }
}

void shell_sort(int32_t *values, int count) {
  for (int gap = count / 2; gap > 0; gap /= 2)
    for (int i = gap; i < count; i++) {
      int32_t moved = values[i];
      int j = i;
      for (; j >= gap && values[j - gap] > moved; j -= gap)
        values[j] = values[j - gap];
      values[j] = moved;
    }
}

uint32_t checksum(const void *data, size_t length) {
  const uint8_t *bytes = data;
  uint32_t sum = 0xffffffff;
  for (size_t i = 0; i < length; i++) {
    sum ^= bytes[i];
    for (int bit = 0; bit < 8; bit++)
      sum = sum & 1 ? (sum >> 1) ^ 0xedb88320 : sum >> 1;
  }
  return ~sum;
}

int edit_distance(const char *from, const char *to) {
  int row[48];
  int width = (int)strlen(to);
  for (int j = 0; j <= width; j++)
    row[j] = j;
  for (int i = 0; from[i]; i++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= width; j++) {
      int best = diagonal + (from[i] != to[j - 1]);
      diagonal = row[j];
      if (row[j] + 1 < best)
        best = row[j] + 1;
      if (row[j - 1] + 1 < best)
        best = row[j - 1] + 1;
      row[j] = best;
    }
  }
  return row[width];
}

void count_words(const char *text, struct tally *table, unsigned slots) {
  for (unsigned i = 0; i < slots; i++)
    table[i].count = 0;
  while (*text) {
    char word[12] = {0};
    for (unsigned length = 0; *text && *text != ' '; text++)
      if (length < sizeof word - 1)
        word[length++] = *text;
    while (*text == ' ')
      text++;
    unsigned slot = checksum(word, sizeof word) % slots;
    while (table[slot].count && memcmp(table[slot].word, word, sizeof word) != 0)
      slot = (slot + 1) % slots;
    memcpy(table[slot].word, word, sizeof word);
    table[slot].count++;
  }
}

// Any other order of these sums gives other bits.
void multiply(int size, float *product, const float *left, const float *right) {
  for (int i = 0; i < size; i++)
    for (int j = 0; j < size; j++) {
      float sum = 0;
      for (int k = 0; k < size; k++)
        sum += left[i * size + k] * right[k * size + j];
      product[i * size + j] = sum;
    }
}

void report_expression(const char *text) {
  struct compiler compiler = {.text = text};
  parse_comparison(&compiler);
  emit(&compiler, STOP, 0);
  if (compiler.error) {
    printf("%s: %s\n", text, compiler.error);
    return;
  }
  int32_t results[40];
  for (int32_t i = 0; i < 40; i++) {
    int32_t variables[] = {i, 17 - i, i * i % 11, 5};
    results[i] = evaluate(compiler.code, variables);
  }
  shell_sort(results, 40);
  printf("%s: %d to %d, %08x\n", text, (int)results[0], (int)results[39],
         (unsigned)checksum(results, sizeof results));
}

int main(void) {
  static const char *const expressions[] = {"a * (b + 3) - c % d", "-a / (c - 4) < b", "(a + b",
                                            "100 - a * a * d + 7 / c", "2 + * 2"};
  for (int i = 0; i < 5; i++) {
    report_expression(expressions[i]);
    printf("distance %d\n", edit_distance(expressions[0], expressions[i]));
  }
  static struct tally table[16];
  count_words("the smaller the code the smaller the flash that holds the code", table, 16);
  for (int i = 0; i < 16; i++)
    if (table[i].count)
      printf("%s %u\n", table[i].word, table[i].count);
  static float left[81], right[81], product[81];
  for (int i = 0; i < 81; i++) {
    left[i] = 1.0f / (float)(i + 1);
    right[i] = (float)(i * i) - 700.3f;
  }
  multiply(9, product, left, right);
  printf("product %08x\n", (unsigned)checksum(product, sizeof product));
  return 0;
}
