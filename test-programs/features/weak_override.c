// The strong definitions for weak.c.
int overridden(int count) { return -1; }
int overridden_alias(int count) { return -2; }
int setting = 2;
