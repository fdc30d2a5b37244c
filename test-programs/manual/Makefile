CFLAGS = -O2

bench: a.o b.o
	$(CC) $(CFLAGS) -o $@ $^
