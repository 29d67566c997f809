// All that a set of files states, as an account for each problem and plan. It does no I/O.
#pragma once

#include <map>
#include <vector>

#include "parallel/evidence/account.hpp"

namespace nqueens::checkpoint {

/// A piece with two values.
struct Dispute {
  const Account* account;
  PieceId piece;
  bool between_runs;  ///< if not, an audit is one side of it
  std::string text;   ///< the values, where they are, and what to do about it
};

class Evidence {
 public:
  /// The account of a problem and plan, which is opened if need be.
  Account& account_for(const Problem& problem, const Engine& engine);

  /// A file has been found that starts with the header.
  Source& add_file(Account& account, const Header& header, const std::string& path,
                   bool named_as_audit = false, Reach reach = Reach::kNamed);
  void add_receipt(Account& account, Source& source, const Receipt& receipt, Account::Place place);
  void add_discard(const Discard& discard);

  /// By problem and plan. Those that hold nothing but audits are left out, unless they have a
  /// dispute, and either the audit was named or the problem has work.
  [[nodiscard]] std::vector<const Account*> accounts() const;
  [[nodiscard]] std::vector<const Account*> accounts_of(const Problem& problem) const;
  [[nodiscard]] const Account* find(const Problem& problem, const Engine& engine) const;

  /// Each names a GPU whose earlier work is set aside.
  [[nodiscard]] const std::vector<Discard>& failed_self_tests() const { return failures_; }

  [[nodiscard]] std::size_t sources() const { return by_file_.size(); }

  /// Under any of the problem's plans.
  [[nodiscard]] std::vector<Dispute> disputes(const Problem& problem) const;

  /// The engine's name, with the plan's version if the problem has another version here too.
  [[nodiscard]] std::string plan_name(const Account& account) const;

 private:
  Source& source_for(Account& account, const std::string& file);

  std::map<Problem, std::map<const Engine*, Account>> accounts_;
  std::multimap<std::string, Discard> discards_;  ///< by file
  std::vector<Discard> failures_;
  std::multimap<std::string, Source*> by_file_;
  std::map<std::string, std::set<Count>> discarded_sums_;  ///< by fingerprint
  std::map<std::string, Source*> first_of_run_;
};

/// The folder that a path is in; "." if it names none.
std::string folder_of(const std::string& path);

/// The command that sets a file aside. `path` is any file of its folder.
std::string discard_command(const std::string& path, const std::string& file);

}  // namespace nqueens::checkpoint
