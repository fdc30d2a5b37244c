// Runs during the build, and prints seed.h.
#include <stdio.h>

int main(void) { return puts("#define SEED 7") < 0; }
