CFLAGS = -O2 -Wall -Werror -MMD

ledger.stripped: ledger
	strip -o $@ $<

ledger: main.o libledger.a
	$(CC) $(CFLAGS) -o $@ main.o -L. -lledger

libledger.a: mix.o report.o
	$(AR) rcs $@ $?

main.o: seed.h

seed.h: seed
	./seed >$@

test: ledger
	./ledger

-include *.d
