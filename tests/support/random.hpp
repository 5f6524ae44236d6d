#pragma once

#include "bench/random.hpp"

namespace spotlit::test {

using bench::Random;

}  // namespace spotlit::test
