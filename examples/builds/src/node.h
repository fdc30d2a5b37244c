/* A sensor node, which every recipe builds. A board gives it print() and calls run(). */
#ifndef NODE_H
#define NODE_H

#include <stdint.h>

enum { TAPS = 8, SAMPLES = 64 };

void smooth(const int16_t *in, int16_t *out, int count);
int summarise(int16_t *values, int count, char *text);
int run(void);
void print(const char *text);

#endif
