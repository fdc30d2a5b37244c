// Draws one warning from the front end, and two from the code generator.
void discouraged(char *) __attribute__((warning("think again")));

int large_frame(void) {
  int unused;
  char buffer[5000];
  discouraged(buffer);
  return buffer[0];
}
