/* Takes the place of TSVC's header, whose arrays and declarations are cut out into declarations.h.
   The functions are compiled apart, as in the original suite, so that dummy hides what it does. */
#include <sys/time.h>

#include "declarations.h"

void init(int **indices, real_t *first, real_t *second);
int initialise_arrays(const char *loop);
real_t calc_checksum(const char *loop);
void run(real_t (*loop)(struct args_t *), const char *name, void *argument);
