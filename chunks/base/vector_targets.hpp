// Chooses the instruction sets that kernels are compiled for. Include it before any header of Highway.
#pragma once

// The kernels need a vector length that is known when compiling.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
