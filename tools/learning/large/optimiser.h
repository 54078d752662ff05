#pragma once

#include <vector>

#include "tools/learning/large/model.h"

namespace kinrow::large {

/// AdamW on factorised rows. A row of an embedding moves by its own step, and by one for each group
/// of like rows that it is in, such as the patterns with the same middle. The groups teach the rare
/// rows, and the engine never sees them.
class Optimiser {
 public:
  explicit Optimiser(const Model& model);

  /// Moves the model down the gradient, which is a sum over a batch, and zeroes that.
  void step(Model& model, Model& gradient, float rate);

  /// All that it remembers, for a checkpoint.
  std::span<float> state() { return state_; }

 private:
  /// A row's membership of a group, by where each begins.
  struct Link {
    uint32_t row;
    uint32_t group;
  };

  template <class Rows, class GroupsOf>
  void addGroups(const Model& model, const Rows& rows, int count, GroupsOf groupsOf);
  template <class Rows>
  void addPairGroups(const Model& model, const Rows& rows, int kinds);
  void addPatternGroups(const Model& model, int index);

  std::vector<Link> links_;
  std::vector<float, CacheAligned<float>> groupSlopes_;

  /// Adam's means and mean squares for the model and then the groups; how far the patterns' own
  /// steps have taken them; and the steps so far.
  std::vector<float, CacheAligned<float>> state_;
};

}  // namespace kinrow::large
