// What a program may ask about its own machine and build, and do to its own process.
#pragma once

#include "parallel/host/build.hpp"
#include "parallel/host/machine.hpp"
#include "parallel/host/numa.hpp"
