#include "apps/formats/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <memory>

namespace nqueens::app {

void write_record(const Checkpoints& checkpoints,
                  const std::function<void(std::string_view)>& write) {
  const bool has_boards = std::ranges::any_of(
      checkpoints.complete_plans(), [](const SchemeId& id) { return !id.problem.is_whole(); });
  write(fmt::format("n,plan,plan_version,divisor,piece,value{}\n", has_boards ? ",squares" : ""));
  std::string last_column;
  checkpoints.for_each_piece([&](const SchemeId& id, PieceId piece, Count value) {
    if (has_boards && piece == 0) last_column = "," + id.problem.text();
    write(fmt::format("{},{},{},{},{},{}{}\n", id.problem.size(), id.plan, id.plan_version,
                      id.divisor, piece, to_string(value), last_column));
  });
}

std::string sha256_of_record(const Checkpoints& checkpoints) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const auto require = [](int success) {
    if (success != 1) throw std::runtime_error("OpenSSL cannot compute SHA-256");
  };
  require(state ? EVP_DigestInit_ex(state.get(), EVP_sha256(), nullptr) : 0);
  write_record(checkpoints, [&](std::string_view text) {
    require(EVP_DigestUpdate(state.get(), text.data(), text.size()));
  });
  std::array<unsigned char, 32> digest{};
  require(EVP_DigestFinal_ex(state.get(), digest.data(), nullptr));
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace nqueens::app
