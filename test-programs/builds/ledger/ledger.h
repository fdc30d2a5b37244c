// A program of three files and a generated header, with a build of each kind beside it.
#define ROUNDS 1000

unsigned mix(unsigned seed, int rounds);
void report(const char *name, unsigned value);
