unsigned a[64], b[64];
void opaque(int);

// LLVM warns that it cannot do as asked.
void impossible(void) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 64; i++)
    opaque(i);
}

void not_unrolled(void) {
#pragma nounroll
  for (int i = 0; i < 64; i++)
    a[i] += b[i];
}

void not_vectorised(void) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < 64; i++)
    a[i] -= b[i];
}

// A hint fails here too, but the user asked for nothing.
void unmarked(void) {
  for (int i = 0; i < 64; i++)
    opaque(-i);
}
