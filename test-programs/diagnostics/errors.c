// Draws an error that only the code generator can find.
void wrong(void) { __asm__("no_such_instruction"); }
