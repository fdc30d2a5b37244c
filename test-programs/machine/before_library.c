// Searches that run where the C library cannot be called. A macro chooses the program.
typedef __SIZE_TYPE__ size_t;

int puts(const char *text);

static const char *volatile name = "a name of more than sixteen bytes";

#ifdef HANDLER
__attribute__((no_caller_saved_registers, target("general-regs-only")))
#endif
__attribute__((noinline)) size_t
length(const char *text) {
  const char *end = text;
  while (*end)
    end++;
  return end - text;
}

#if defined ALONE
int main(void) { return length(name); }
#elif defined START
void _Exit(int status);

void _start(void) { _Exit(length(name) != 33); }
#elif defined OWN_STRLEN
size_t strlen(const char *text) { return length(text); }

int main(void) { return puts(name + length(name)) < 0; }
#elif defined RESOLVER
static int say(void) { return puts(name) < 0; }

static void *choose(void) { return length(name) == 33 ? say : 0; }

int chosen(void) __attribute__((ifunc("choose")));

int main(void) { return chosen(); }
#else
int main(void) { return puts(name + length(name)) < 0; }
#endif
