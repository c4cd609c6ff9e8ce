// Checks the hierarchy's answers in one part of a world against searches that share no code with it.
#pragma once
#include "runtime/version/version.hpp"

namespace overland::detail {

// Looks at the two by two pages from this page of chunks on. Throws a Failure for bad data at the first disagreement.
void cross_check(const Version& version, const PageKey& corner);

}  // namespace overland::detail
