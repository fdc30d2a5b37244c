// A second source for a program: prints what answer.S returns, before main runs.
#include <stdio.h>

int answer(void);

__attribute__((constructor)) static void ask(void) { printf("answer %d\n", answer()); }
