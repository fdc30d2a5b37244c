VPATH = ../src
CFLAGS = -O2

node: node.o filter.o summary.o hosted.o

node.o filter.o summary.o hosted.o: node.h

clean:
	$(RM) node *.o
.PHONY: clean
