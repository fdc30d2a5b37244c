// The library of the project that the manual's commands run in.
static unsigned mix(unsigned sum, unsigned value) { return sum * 31 + value; }

unsigned checksum(const unsigned *values, int count) {
  unsigned sum = 0;
  for (int at = 0; at < count; at++)
    sum = mix(sum, values[at]);
  return mix(sum, (unsigned)count);
}

unsigned rounds(unsigned *values, int count, int times) {
  unsigned sum = 0;
  while (times-- > 0)
    values[times % count] = sum = mix(sum, checksum(values, count));
  return sum;
}
