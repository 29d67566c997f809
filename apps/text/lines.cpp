#include "apps/text/lines.hpp"

#include <algorithm>
#include <cerrno>
#include <istream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "apps/text/strings.hpp"

namespace nqueens::app {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

Lines::Lines(std::istream& stream, std::string name, std::size_t most_bytes)
    : stream_(stream), name_(std::move(name)), most_bytes_(most_bytes) {}

std::optional<std::string_view> Lines::next() {
  std::size_t length = 0;
  do {
    for (; length == 0 && at_ < text_.size() && ends_line(text_[at_]); ++at_) {
      if (text_[at_] == '\r' || !after_return_) ++line_ends_;
      after_return_ = text_[at_] == '\r';
    }
    const std::string_view rest = std::string_view(text_).substr(at_);
    length = std::find_if(rest.begin() + length, rest.end(), ends_line) - rest.begin();
    number_ = line_ends_ + 1;
    if (length > kLongestLine) refuse("line " + std::to_string(number_) + " is longer than 1 MiB");
  } while (at_ + length == text_.size() && fill());
  if (length == 0) return std::nullopt;

  std::string_view line = std::string_view(text_).substr(at_, length);
  at_ += length;
  after_return_ = false;
  // Joined files have marks in the middle too, and DOS ended its files with 0x1A.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.ends_with('\x1A')) line.remove_suffix(1);
  return line;
}

bool Lines::fill() {
  text_.erase(0, std::exchange(at_, 0));
  std::string chunk(std::size_t{1} << 16, '\0');
  stream_.read(chunk.data(), std::ssize(chunk));
  if (stream_.bad()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
  }
  chunk.resize(static_cast<std::size_t>(stream_.gcount()));
  if ((bytes_ += chunk.size()) > most_bytes_) {
    refuse("it is longer than " + readable_bytes(most_bytes_));
  }
  if (encoding_ == Encoding::kUnknown) detect_encoding(chunk);
  const std::size_t before = text_.size();
  if (encoding_ == Encoding::kBytes) {
    text_ += chunk;
  } else {
    append_utf16(chunk);
  }
  if (text_.find('\0', before) != std::string::npos) refuse("it is not text in UTF-8 or UTF-16");
  return !chunk.empty();
}

void Lines::detect_encoding(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) refuse("it is compressed; unpack it with zcat");
  if (start.starts_with("PK\x03\x04")) refuse("it is a workbook or an archive; save it as CSV");
  encoding_ = Encoding::kBytes;
  if (start.size() < 2) return;
  if (start.starts_with("\xFF\xFE") || start[1] == '\0') encoding_ = Encoding::kUtf16Little;
  if (start.starts_with("\xFE\xFF") || start[0] == '\0') encoding_ = Encoding::kUtf16Big;
}

// Surrogates are encoded one by one: no character beyond the basic plane means anything to a
// reader.
void Lines::append_utf16(std::string_view bytes) {
  const std::size_t high = encoding_ == Encoding::kUtf16Big ? 0 : 1;
  const auto put = [&](unsigned byte) { text_.push_back(static_cast<char>(byte)); };
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const unsigned code = static_cast<unsigned char>(bytes[i + high]) * 256U +
                          static_cast<unsigned char>(bytes[i + 1 - high]);
    if (code >= 0x800) put(0xE0 | code >> 12);
    if (code >= 0x80) put(code >= 0x800 ? 0x80 | (code >> 6 & 0x3F) : 0xC0 | code >> 6);
    put(code >= 0x80 ? 0x80 | (code & 0x3F) : code);
  }
}

void Lines::refuse(const std::string& why) const {
  throw std::invalid_argument("cannot use " + name_ + ": " + why);
}

}  // namespace nqueens::app
