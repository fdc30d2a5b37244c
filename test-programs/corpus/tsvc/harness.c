/* Runs a loop of TSVC and prints the exact bits of all its data; the suite's own check allows 1%.
 */
#include "../speed/input.h"
#include "tsvc.h"

int dummy(real_t *p, real_t *q, real_t *r, real_t *s, real_t *t, real_t (*pp)[LEN_2D],
          real_t (*qq)[LEN_2D], real_t (*rr)[LEN_2D], real_t scalar) {
  return 0;
}

void run(real_t (*loop)(struct args_t *), const char *name, void *argument) {
  struct args_t arguments = {.arg_info = argument};
  real_t result = loop(&arguments);
  real_t *const vectors[] = {a, b, c, d, e, x};
  void *const matrices[] = {aa, bb, cc, flat_2d_array};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
    hash = mix(hash, vectors[i], sizeof a);
  for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++)
    hash = mix(hash, matrices[i], sizeof aa);
  printf("%s: %a, checksum %016llx\n", name, result, (unsigned long long)hash);
}
