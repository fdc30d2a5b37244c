#include "node.h"

#include <stdio.h>

void print(const char *text) { fputs(text, stdout); }

int main(void) { return run(); }
