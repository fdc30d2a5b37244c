// Distinct functions have distinct addresses, however alike their code.
#include "check.h"

#define SUM_OF_SQUARES(count)                                                                      \
  int sum = 0;                                                                                     \
  for (int i = 0; i < count; i++)                                                                  \
    sum += opaque(i) * i;                                                                          \
  return sum

int externalOne(int count) { SUM_OF_SQUARES(count); }
int externalTwo(int count) { SUM_OF_SQUARES(count); }
static int internalOne(int count) { SUM_OF_SQUARES(count); }
static int internalTwo(int count) { SUM_OF_SQUARES(count); }
inline int inlineOne(int count) { SUM_OF_SQUARES(count); }
inline int inlineTwo(int count) { SUM_OF_SQUARES(count); }
template <typename Tag> int instance(int count) { SUM_OF_SQUARES(count); }
static int emptyOne(int) { return 5; }
static int emptyTwo(int) { return 5; }

int (*volatile functions[])(int) = {externalOne,    externalTwo,    internalOne, internalTwo,
                                    inlineOne,      inlineTwo,      emptyOne,    emptyTwo,
                                    instance<char>, instance<short>};

// Twins but for the address that they compare with.
bool isInternalOne(int (*function)(int)) { return function == internalOne; }
bool isInternalTwo(int (*function)(int)) { return function == internalTwo; }

int main() {
  for (int i = 0; i < 10; i++) {
    CHECK(functions[i](3) == 5);
    CHECK(isInternalOne(functions[i]) == (i == 2) && isInternalTwo(functions[i]) == (i == 3));
    for (int j = 0; j < i; j++)
      CHECK(functions[i] != functions[j]);
  }
}
