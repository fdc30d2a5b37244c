#!/bin/sh
# Starts from nothing each time, and tests the compiler first, as configure scripts do.
set -e
rm -rf out && mkdir out
echo 'int main(void) { return 0; }' >out/probe.c
$CC -O2 out/probe.c -o out/probe && rm out/probe.c out/probe
echo '#define SEED 7' >out/seed.h
$CC -O2 -c report.c -o out/report.o
$CC -O2 -Wall -Werror -Iout main.c mix.c out/report.o -o out/ledger
strip -o out/ledger.stripped out/ledger
