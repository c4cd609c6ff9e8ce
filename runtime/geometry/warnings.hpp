// Says why a bake has left little to walk on.
#pragma once
#include <string>
#include <vector>

#include "runtime/geometry/footholds.hpp"

namespace overland::detail {

std::vector<std::string> warnings_of(const ColumnCensus& census, const BakeTerms& terms);

}  // namespace overland::detail
