// The memory that the launcher shares with every sampled process of a run. lab.run.Sampler reads
// the samples.
#pragma once
#include <stdatomic.h>
#include <stdint.h>

#define SAMPLES_VARIABLE "MILESTONE_SAMPLES"

enum { MOST_SAMPLES = 1 << 20 };

struct Sample {
  uint64_t address; // As linked, whatever the image's place in memory.
  uint32_t image;
  uint32_t nanoseconds; // The thread's CPU time since its last sample.
};

struct Samples {
  _Atomic uint64_t count; // It goes on counting when the array is full.
  struct Sample taken[MOST_SAMPLES];
};
