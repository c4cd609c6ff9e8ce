#pragma once
#include <cstdlib>
#define TUNE(name, value)                                                              \
  ([] {                                                                                \
    static const int v = std::getenv(#name) ? std::atoi(std::getenv(#name)) : (value); \
    return v;                                                                          \
  }())
