// All that is stated about one problem by one plan, and what that proves of each piece.
//
// An account keeps every value that it is given, and judges them only when asked. So no answer
// depends on the order in which files were read. Its rules:
//
//   - A computation counts once, however many copies of it there are and whatever they are named.
//   - A piece counts as computed twice only if two different runs recorded it.
//   - A piece with two values is disputed until one of them is set aside.
//   - A discard sets the same pieces aside in every record, which may have been made before it.
#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "parallel/evidence/facts.hpp"

namespace nqueens::checkpoint {

struct Source;

/// One of the files that hold a source's values.
struct Copy {
  const Source* source;
  std::string path, host;
  std::string checkpoint;  ///< as in Location
};

/// One computation: a run's file, a saved audit or a record. All its copies and parts have the
/// same `file` in their headers.
struct Source {
  /// Returns how its values came about. Files from before release 1.2 do not say. One of those is
  /// an audit only if it is named as one, and nothing in its header shows it to be a run.
  [[nodiscard]] Method method() const;
  [[nodiscard]] bool is_work() const { return present && method() != Method::kAudit; }
  [[nodiscard]] bool is_record() const { return header.method == Method::kRecord; }
  [[nodiscard]] bool is_set_aside(PieceId piece) const;

  Header header{};
  bool present = false;  ///< false if it is known only from an audit that quotes it
  bool named_as_audit = false;
  bool shares_run = false;  ///< whether another file has the same run, as under MPI
  bool closed = false;      ///< whether a copy shows that the run has ended
  std::set<std::string> checkpoints{}, folders{};  ///< from the Location of every copy
  std::vector<Discard> discards{};
  std::list<Copy> copies{};  ///< only the copies that added a value

  std::size_t number = 0;  ///< from 1, in the order in which sources gave their first value
  std::size_t receipts = 0;
  double elapsed = 0, cpu_seconds = 0, gpu_seconds = 0;
};

/// One source's value for a piece.
struct Entry {
  [[nodiscard]] const Source& source() const { return *copy->source; }

  Count value;
  const Copy* copy;
  const Source* quoted_by;  ///< the audit, if the value is known from that alone
  float cpu_seconds, elapsed;
  std::uint32_t line;  ///< 0 for a value that has just been computed
};

/// An account takes memory for each receipt, and none for the pieces that are missing.
class Account {
 public:
  Account(SchemeId scheme, const Engine& engine) : id(std::move(scheme)), engine(&engine) {}
  Account(const Account&) = delete;
  Account& operator=(const Account&) = delete;

  /// Where a value was read.
  struct Place {
    const Location& location;
    const std::string& host;
    std::size_t line;
  };
  void enter(Source& source, const Receipt& receipt, Place place,
             const Source* quoted_by = nullptr);

  /// Returns the piece's value that goes into the total, or null. An audit's value is never used
  /// for that.
  [[nodiscard]] const Entry* counted(PieceId piece) const;

  /// Calls `visit(piece, entry)` for each piece that is counted, in order.
  template <class Visit>
  void for_each_piece(const Visit& visit) const {
    std::optional<PieceId> last;
    for_each_recording([&](PieceId piece, const Entry& entry) {
      if (std::exchange(last, piece) != piece) visit(piece, entry);
    });
  }

  /// Calls `visit(piece, entry)` for each value of a run or a record that is not set aside.
  template <class Visit>
  void for_each_recording(const Visit& visit) const {
    for_each_entry([&](PieceId piece, const Entry& entry) {
      if (is_recording(piece, entry)) visit(piece, entry);
    });
  }

  /// Returns the piece's values that are not set aside.
  [[nodiscard]] std::vector<const Entry*> values_of(PieceId piece) const;

  [[nodiscard]] std::size_t done() const;
  [[nodiscard]] bool complete() const { return done() == id.pieces; }
  [[nodiscard]] bool has_work() const;

  /// These hold only for a piece that is counted and is not disputed.
  [[nodiscard]] bool is_repeated(PieceId piece) const;  ///< two runs have recorded it
  [[nodiscard]] bool is_audited(PieceId piece) const;

  struct Confirmed {
    std::size_t repeated = 0, audited = 0, either = 0;
  };
  [[nodiscard]] Confirmed confirmed() const;

  /// The pieces that have two values, in order.
  [[nodiscard]] std::vector<PieceId> disputed() const;

  /// Returns how many pieces no longer count, for each source by its `file`. They were discarded,
  /// or else an audit found them wrong and other work has replaced them.
  [[nodiscard]] std::map<std::string, std::size_t> set_aside() const;

  /// Calls `visit(piece, entry)` for every value, even one that is set aside.
  template <class Visit>
  void for_each_entry(const Visit& visit) const {
    for (const auto& [key, entry] : entries_) visit(key.first, entry);
  }

  /// Builds the plan again, which can take a moment.
  [[nodiscard]] Scheme scheme() const { return {id.problem, *engine}; }

  SchemeId id;           ///< as this build has it
  const Engine* engine;  ///< of versions that have the same pieces, the latest that any file names
  std::map<std::string, Source> sources;  ///< by their `file`

 private:
  [[nodiscard]] bool is_recording(PieceId piece, const Entry& entry) const {
    return entry.quoted_by == nullptr && entry.source().is_work() &&
           !entry.source().is_set_aside(piece);
  }
  [[nodiscard]] bool stands(PieceId piece, const Entry& entry) const;
  [[nodiscard]] std::size_t computations_of(PieceId piece, Method method) const;

  /// By piece, and then by the source's number.
  using Entries = std::multimap<std::pair<PieceId, std::size_t>, Entry>;
  struct Range {
    [[nodiscard]] auto begin() const { return first; }
    [[nodiscard]] auto end() const { return last; }
    Entries::const_iterator first, last;
  };
  [[nodiscard]] Range entries_of(PieceId piece) const {
    return {entries_.lower_bound({piece, 0}), entries_.lower_bound({piece + 1, 0})};
  }

  Entries entries_;
  std::size_t numbered_ = 0;
  std::set<PieceId> contested_;  ///< those that have had two values, set aside or not
};

}  // namespace nqueens::checkpoint
