#include "ledger.h"
#include "seed.h"

int main(int count, char **arguments) {
  (void)arguments;
  report("sum", mix(SEED, ROUNDS * count));
  return 0;
}
