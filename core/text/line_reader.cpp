#include "core/text/line_reader.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <istream>
#include <system_error>
#include <utility>

namespace nqueens {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kChunk = std::size_t{1} << 16;
constexpr const char* kNotText =
    "it is not UTF-8, or UTF-16 with a byte order mark; unpack a compressed file, and save a "
    "workbook as CSV";

bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

LineReader::LineReader(std::istream& stream, std::string name, std::size_t most_mebibytes)
    : stream_(stream), name_(std::move(name)), most_mebibytes_(most_mebibytes) {}

void LineReader::skip_to(Place place) {
  if (place.byte != 0) stream_.seekg(static_cast<std::streamoff>(place.byte));
  bytes_ = place.byte;
  line_ends_ = place.line - 1;
}

std::optional<std::string_view> LineReader::next() {
  while (auto line = next_line()) {
    // Joined files have marks in the middle too, and DOS ended its files with 0x1A.
    if (line->starts_with(kByteOrderMark)) line->remove_prefix(kByteOrderMark.size());
    const std::size_t length = line->find_last_not_of(blanks_) + 1;
    if (length != 0) return line->substr(0, length);
  }
  return std::nullopt;
}

std::optional<std::string_view> LineReader::next_text() {
  const auto line = next();
  if (line && line->find('\0') != std::string_view::npos) refuse(kNotText);
  return line;
}

std::optional<std::string_view> LineReader::next_line() {
  std::size_t length = 0;
  do {
    for (; length == 0 && at_ < text_.size() && ends_line(text_[at_]); ++at_) {
      if (text_[at_] == '\r' || !after_return_) ++line_ends_;
      after_return_ = text_[at_] == '\r';
    }
    const std::string_view rest = std::string_view(text_).substr(at_);
    length = std::find_if(rest.begin() + length, rest.end(), ends_line) - rest.begin();
    if (length != 0) number_ = line_ends_ + 1;
    if (length > kLongestLine) refuse("line " + std::to_string(number_) + " is longer than 1 MiB");
  } while (at_ + length == text_.size() && fill());
  if (length == 0) return std::nullopt;
  after_return_ = false;
  const std::string_view line = std::string_view(text_).substr(at_, length);
  at_ += length;
  return line;
}

bool LineReader::fill() {
  text_.erase(0, std::exchange(at_, 0));
  const std::size_t kept = raw_.size();
  raw_.resize(kept + kChunk);
  stream_.read(raw_.data() + kept, kChunk);
  if (stream_.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
  const auto read = static_cast<std::size_t>(stream_.gcount());
  raw_.resize(kept + read);
  if (bytes_ == 0 && (raw_.starts_with("\xFF\xFE") || raw_.starts_with("\xFE\xFF"))) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      refuse("this system cannot convert UTF-16");
    utf16_.reset(converter, iconv_close);
  }
  bytes_ += read;
  if (bytes_ > most_mebibytes_ << 20)
    refuse("it is longer than " + std::to_string(most_mebibytes_) + " MiB");
  if (utf16_) {
    convert();
  } else {
    text_ += raw_;
    raw_.clear();
  }
  return read != 0;
}

// Half a character at the end waits for the next chunk.
void LineReader::convert() {
  std::size_t left = raw_.size(), room = 2 * left;
  text_.resize(text_.size() + room);
  char* from = raw_.data();
  char* to = text_.data() + text_.size() - room;
  if (iconv(utf16_.get(), &from, &left, &to, &room) == SIZE_MAX && errno != EINVAL)
    refuse(kNotText);
  text_.resize(text_.size() - room);
  raw_.erase(0, raw_.size() - left);
}

void LineReader::refuse(const std::string& why) const {
  throw Unreadable("cannot use " + name_ + ": " + why);
}

void LineReader::reject(const std::string& why, std::size_t line) const {
  const std::string place = line == 0 ? "" : ", line " + std::to_string(line);
  throw std::invalid_argument(name_ + place + ": " + why);
}

}  // namespace nqueens
