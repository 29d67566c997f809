// Any file is read, refused, or found to disagree. A fuzzer cannot guess checksums, so each input
// is also tried with every line sealed anew.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "parallel/checkpoint/reader.hpp"
#include "parallel/evidence/judge.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr int kSize = 6;

std::string resealed(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  Checksum start = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string sealed = seal(line.substr(0, line.find(",\"crc\"")) + '}', start);
    if (result.empty()) {
      start = verified_checksum({sealed.data(), sealed.size() - 1}, 0).value_or(0);
    }
    result += sealed;
  }
  return result;
}

void read_twice(const std::string& text) {
  Options options;
  options.warning = [](const std::string&) {};
  Reader reader(Resources{options}, [](const Problem& problem) { return problem == kSize; });
  for (const char* const name : {"first", "second.audit", "third.discard"}) {
    if (name[0] == 't' && !contains(text, "discard")) continue;
    std::istringstream stream(text);
    reader.read(stream, name);
  }
  for (const Report& report : judge_all(reader.evidence(), Resources())) {
    if (report.pieces_done > report.pieces || (report.count && report.count != published(kSize))) {
      std::abort();
    }
  }
}

}  // namespace
}  // namespace nqueens::checkpoint

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  std::ignore = nqueens::checkpoint::parse_heartbeat(text);
  for (const std::string& version : {text, nqueens::checkpoint::resealed(text)}) {
    try {
      nqueens::checkpoint::read_twice(version);
    } catch (const std::invalid_argument&) {
      continue;
    } catch (const nqueens::CheckFailed&) {
      continue;
    }
  }
  return 0;
}
