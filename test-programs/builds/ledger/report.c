#include "ledger.h"
#include <stdio.h>

void report(const char *name, unsigned value) { printf("%s: %u\n", name, value); }
