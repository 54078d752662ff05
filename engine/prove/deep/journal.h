#pragma once

#include <functional>

#include "engine/platform/stored_file.h"
#include "engine/prove/deep/finding.h"

namespace kinrow {

/// The file in which the deep solver keeps each finding as it comes. docs/proofs.md gives the
/// format.
class Journal {
 public:
  using Learner = std::function<void(const Finding&)>;

  /// Gives the findings of a journal to `learn`, and adds their strategies. Returns the length of
  /// its whole entries, and the strategies' numbers by the journal's. Throws Error for another game
  /// or any damage but a last entry that is cut short.
  static std::pair<uint64_t, std::vector<NodeId>> read(const std::string& path,
                                                       StrategyGraph& strategies,
                                                       const Learner& learn);

  /// Goes on from what the file holds. The strategies must be empty. Throws as `read` does, unless
  /// `force` lets it replace a file of another kind.
  Journal(const std::string& path, bool force, StrategyGraph& strategies, const Learner& learn);

  /// The work can go on without it, so a failure only warns, once until there is a success.
  void append(std::span<const Finding> findings, const WarningHandler& warn);

  void remove() const { file_.remove(); }

 private:
  StoredFile file_;
  const StrategyGraph& strategies_;
  NodeId lastWritten_ = kEndNode;
  bool isFailing_ = false;
  std::string unwrittenHeader_;
};

}  // namespace kinrow
