#include "core/text/dates.hpp"

#include <array>

namespace nqueens {
namespace {

constexpr const char* kUtcForm = "%Y-%m-%dT%H:%M:%SZ";

}  // namespace

std::string utc_text(std::time_t time) {
  std::tm parts{};
  gmtime_r(&time, &parts);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), kUtcForm, &parts);
  return text.data();
}

std::optional<std::time_t> parse_utc(const std::string& text) {
  std::tm parts{};
  if (strptime(text.c_str(), kUtcForm, &parts) == nullptr) return std::nullopt;
  return timegm(&parts);
}

}  // namespace nqueens
