// A piece that has two values. It is a plain value: the programs decide what to advise.
#pragma once

#include <string>
#include <vector>

#include "parallel/evidence/account.hpp"

namespace nqueens::checkpoint {

/// One of the values of a disputed piece, and who gave it.
struct Testimony {
  enum class Kind {
    kRun,
    kRecord,
    kSavedAudit,
    kThisAudit,
    kQuoted,  ///< its own file is absent, and an audit quotes the value
  };

  Kind kind;
  Count value;
  std::string file, host;  ///< as in its header
  std::string path;
  std::size_t line;
  std::string checkpoint;  ///< as in Location
};

struct Dispute {
  Problem problem;
  PieceId piece;
  Testimony suspect, trusted;

  bool is_decided;       ///< whether audits show that the suspect is the wrong one
  bool is_between_runs;  ///< false if only audits contradict the recorded value
  bool is_counted;       ///< whether any run or record still gives the piece a value

  std::vector<std::string> checkpoints;  ///< those that hold its values
};

/// The piece must be one of `account.disputed()`.
Dispute dispute_of(const Account& account, PieceId piece);

/// There is no total, because of this dispute and maybe more.
class Disputed : public CheckFailed {
 public:
  explicit Disputed(Dispute first, std::size_t disputes = 1);

  Dispute dispute;
};

}  // namespace nqueens::checkpoint
