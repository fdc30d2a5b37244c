// With DEFINES, a shared library. The program replaces `exported`, which `own` must not notice.
int note(int);
int exported(int);
int call_own(int);

#ifdef DEFINES
int exported(int x) { return note(x) * 7 + note(x + 1) * 9 + note(3); }
static int own(int x) { return note(x) * 7 + note(x + 1) * 9 + note(3); }
int call_own(int x) { return own(x) + own(x + 1) + own(x + 2); }
#else
int note(int x) { return x; }
int exported(int x) { return -x; }
int main(void) { return call_own(1) != 28 + 44 + 60; }
#endif
