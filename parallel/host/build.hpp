// What this library was built from, and how. scripts/cmake/build_info.cmake writes the values.
#pragma once

namespace nqueens::build {

extern const char* const kVersion;

/// The commit's id. It ends in "-dirty" if the tree had changes, and is empty if it is unknown.
extern const char* const kCommit;

extern const char* const kCompiler;
extern const char* const kFlags;

}  // namespace nqueens::build
