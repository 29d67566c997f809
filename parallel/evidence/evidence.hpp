// All that a set of files states, as an account for each problem and plan. It does no I/O.
#pragma once

#include <map>
#include <vector>

#include "parallel/evidence/account.hpp"
#include "parallel/evidence/dispute.hpp"

namespace nqueens::checkpoint {

class Evidence {
 public:
  explicit Evidence(Engines engines = all_engines()) : engines_(engines) {}

  /// Returns the account of a problem and plan, and opens it if need be. Versions that have exactly
  /// the same pieces for the problem share one account.
  Account& account_for(const Problem& problem, const Engine& engine);

  /// Notes a file that starts with the header.
  Source& add_file(Account& account, const Header& header, const Location& location,
                   bool named_as_audit = false);
  void add_receipt(Account& account, Source& source, const Receipt& receipt, Account::Place place);
  void add_discard(const Discard& discard);

  /// These return the accounts that have work or a dispute, by problem and plan.
  [[nodiscard]] std::vector<const Account*> accounts() const;
  [[nodiscard]] std::vector<const Account*> accounts_of(const Problem& problem) const;

  [[nodiscard]] const Account* find(const Problem& problem, const Engine& engine) const;

  /// Returns the failed self-tests. Each names a GPU whose earlier work is set aside.
  [[nodiscard]] const std::vector<Discard>& failed_self_tests() const { return failures_; }

  [[nodiscard]] std::size_t sources() const { return by_file_.size(); }

  /// Returns the disputes under all of the problem's plans.
  [[nodiscard]] std::vector<Dispute> disputes(const Problem& problem) const;

  /// Returns the engine's name, with its version if the problem has another version here too.
  [[nodiscard]] std::string plan_name(const Account& account) const;

 private:
  Source& source_for(Account& account, const std::string& file);
  void add_failure(const Discard& failure);

  Engines engines_;
  std::map<Problem, std::map<const Engine*, Account>> accounts_;
  std::multimap<std::string, Discard> discards_;  ///< by file
  std::vector<Discard> failures_;
  std::multimap<std::string, Source*> by_file_;
  std::vector<Source*> records_;
  std::map<std::string, Source*> first_of_run_;
};

}  // namespace nqueens::checkpoint
