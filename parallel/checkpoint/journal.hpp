// Writes one run's checkpoint file, under names that no other run uses, so nothing rests on locks.
//
// Folders are copied while runs are at work, and an old copy may come back and replace the file.
// So the receipts are also kept in memory. If the file is not as it was left, what it lacks goes to
// a new one. At the end all the receipts take a last name, of which no old copy can exist.
#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <mutex>
#include <string>

#include "parallel/checkpoint/format.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// Sixteen random hexadecimal digits.
std::string random_id();

/// Describes this process for a header.
Site this_site(Simd simd, int threads);

/// Returns a site for each GPU of the resources, or one for this process if there is no GPU.
std::vector<Site> sites_of(const Resources& resources);

/// Writes the discards to a new file, and syncs it. No reader can find the file half written.
void write_discards(const std::filesystem::path& folder, std::vector<Discard> discards);

/// `add` and `note_life` may be called from any thread. The functions throw std::system_error.
class Journal {
 public:
  /// Creates the folder if need be, and syncs the header, so that a disk that cannot be written
  /// shows at once. Fills in the header's `started`, and its `file` if that is empty.
  Journal(const std::filesystem::path& folder, Header header);

  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  [[nodiscard]] const Header& header() const { return header_; }

  /// Notes that the site is alive, or has ended. The next `beat` then renews its heartbeat file, or
  /// removes it.
  void note_life(bool ended) { life_ = ended ? Life::kEnded : Life::kHeard; }
  void beat(Heartbeat beat);

  /// Holds a receipt in memory until the next `save`.
  void add(const Receipt& receipt);

  /// Writes the receipts that are held. They then outlive the process, and with `sync` a power cut
  /// too.
  void save(bool sync = true);

  /// Whether its file has gone. The next `save` then writes all the receipts again.
  [[nodiscard]] bool is_lost() const;

  /// Saves for the last time, and returns the file.
  std::filesystem::path close();

 private:
  enum class Life { kQuiet, kHeard, kEnded };

  [[nodiscard]] std::filesystem::path part(int number) const;
  [[nodiscard]] std::filesystem::path heartbeat() const;
  void close_audit(const std::filesystem::path& last);
  void start_part(std::size_t first_receipt);
  void start_part_if_changed();
  std::vector<Receipt> unsaved_receipts();

  std::filesystem::path stem_;
  Header header_;
  std::string extension_, header_line_;
  Checksum header_checksum_;
  std::atomic<Life> life_ = Life::kHeard;

  std::mutex receipts_mutex_;
  std::deque<Receipt> receipts_;

  std::mutex file_mutex_;
  std::atomic<int> part_ = 0;
  std::size_t first_ = 0, saved_ = 0;  ///< the receipts that this part holds
  std::size_t bytes_ = 0;
  bool failed_ = false, synced_ = true;
};

}  // namespace nqueens::checkpoint
