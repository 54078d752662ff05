#include "engine/records/opening_tags.h"

#include "engine/base/text.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {

void markSwap(GameTree& tree, size_t stones) {
  const NodeId node = tree.mainMove(stones);
  if (node != kNoNode) tree[node].tags.push_back({kSwapTag, ""});
}

void markSwaps(GameTree& tree, std::string_view letters) {
  constexpr size_t kLastChance = 5;
  std::string flags;
  for (const std::string_view word : splitWords(letters, " ,")) flags += toLower(word);
  const size_t first = flags.size() <= 2 ? 3 : 1;
  for (size_t at = 0; at < std::min(flags.size(), kLastChance); ++at) {
    if (flags[at] == 'r' || flags[at] == '+') markSwap(tree, first + at);
  }
}

void markOffers(GameTree& tree, std::span<const Cell> offers) {
  const NodeId fifth = tree.mainMove(5);
  const NodeId node = fifth != kNoNode ? fifth : tree.mainLeaf();
  for (const Cell offer : offers) {
    if (offer != tree[node].move) tree.addCell(node, kOfferTag, offer);
  }
}

void addOpeningTags(GameRecord& record, const RuledOpening& opening) {
  GameTree tree = *treeOf(record);
  tree[kRoot].add(kOpeningRuleTag, nameOf(opening.rule()));
  for (const size_t stones : opening.swaps()) markSwap(tree, stones);
  markOffers(tree, opening.offers());
  record.tree = std::make_shared<const GameTree>(std::move(tree));
}

}  // namespace kinrow::records
