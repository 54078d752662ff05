#include "engine/records/pgn_writer.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/records/chess_notation.h"
#include "engine/records/pgn_game.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

std::string pgnTag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : value) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += isBlank(c) ? ' ' : c;
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped.empty() ? "?" : escaped);
}

/// PGN has no way to escape a brace.
std::string pgnComment(std::string text) {
  std::ranges::replace(text, '{', '(');
  std::ranges::replace(text, '}', ')');
  std::ranges::replace_if(text, isBlank, ' ');
  return "{" + text + "}";
}

/// Writes a tree's moves, comments and variations.
class MovetextWriter {
 public:
  MovetextWriter(const GameTree& tree, const GameRecord& record)
      : tree_(tree), firstPly_(record.start.toMove() == kX ? 0 : 1), plies_(tree.size(), -1) {
    // PGN has only legal moves, and one start.
    walkTree(tree, [&](NodeId node, const GameState& state) {
      if (state.start() != record.start) return;
      plies_[node] = static_cast<int>(state.moves().size());
      if (!hasTop_) top_ = node;
      hasTop_ = true;
    });
  }

  std::vector<std::string> write() && {
    addComment(top_);
    waiting_.push_back({Step::kGoOn, top_});
    while (!waiting_.empty()) {
      const Step step = waiting_.back();
      waiting_.pop_back();
      if (step.kind == Step::kClose) {
        tokens_.back() += ')';
        needsNumber_ = true;
      } else if (step.kind == Step::kOpen) {
        const size_t first = tokens_.size();
        needsNumber_ = true;
        addNode(step.node);
        tokens_[first].insert(0, "(");
      } else {
        goOn(step.node);
      }
    }
    return std::move(tokens_);
  }

 private:
  struct Step {
    enum Kind : uint8_t { kGoOn, kOpen, kClose };
    Kind kind;
    NodeId node;
  };

  /// The next move comes first, then the others in its place, and then what follows it.
  void goOn(NodeId node) {
    const NodeId next = tree_[node].firstChild;
    if (next == kNoNode || plies_[next] < 0) return;
    addNode(next);
    waiting_.push_back({Step::kGoOn, next});
    const auto end = std::ssize(waiting_);
    for (NodeId other = tree_[next].nextSibling; other != kNoNode;
         other = tree_[other].nextSibling) {
      if (plies_[other] <= plies_[node] || plies_[next] <= plies_[node]) continue;
      waiting_.insert(waiting_.end(),
                      {{Step::kOpen, other}, {Step::kGoOn, other}, {Step::kClose, other}});
    }
    std::reverse(waiting_.begin() + end, waiting_.end());
  }

  void addNode(NodeId node) {
    for (int ply = plies_[tree_[node].parent]; ply < plies_[node]; ++ply) {
      const int count = firstPly_ + ply;
      if (count % 2 == 0 || needsNumber_)
        tokens_.push_back(fmt::format("{}{}", count / 2 + 1, count % 2 == 0 ? "." : "..."));
      needsNumber_ = false;
      // A node is two plies if it implies a pass.
      const Cell move = ply + 1 == plies_[node] ? *tree_[node].move : kPass;
      tokens_.push_back(move == kPass ? "--" : toDrop(move));
    }
    for (const auto& [marks, name, value] : kPgnMoveMarks) {
      const Tag* const tag = tree_[node].find(name);
      if (tag == nullptr || tag->value != value || plies_[node] == plies_[tree_[node].parent])
        continue;
      tokens_.back() += marks;
      break;
    }
    addComment(node);
  }

  void addComment(NodeId node) {
    const std::string_view comment = trim(tree_[node].text("C"));
    if (!comment.empty()) tokens_.push_back(pgnComment(std::string(comment)));
  }

  const GameTree& tree_;
  int firstPly_;

  /// By node: the moves since the start, or -1 if PGN cannot reach it.
  std::vector<int> plies_;
  NodeId top_ = kRoot;
  bool hasTop_ = false;
  std::vector<Step> waiting_;
  std::vector<std::string> tokens_;
  bool needsNumber_ = true;
};

/// The tags of the root that the roster and the set-up do not hold.
std::string morePgnTags(const GameTree& tree) {
  static const std::vector<std::string_view> kHeld =
      splitWords("FF GM CA SZ RU PB PW RE GC C AB AW AE PL EV PC DT RO");
  std::string tags;
  for (const Tag& tag : tree[kRoot].tags) {
    if (std::ranges::count(kHeld, tag.name) > 0) continue;
    const auto known =
        std::ranges::find(kPgnTagNames, tag.name, [](auto pair) { return pair.second; });
    const size_t colon = tag.value.find(':');
    const std::string name = tag.value.substr(0, colon);
    const bool isName = !name.empty() && std::ranges::all_of(name, isLetter) && name != "RU";
    if (tag.name == kForeignTag && colon != std::string::npos && isName) {
      tags += pgnTag(name, tag.value.substr(colon + 1));
    } else {
      tags += pgnTag(known != kPgnTagNames.end() ? std::string(known->first)
                                                 : std::string(kSgfInPgn) + tag.name,
                     tag.value);
    }
  }
  return tags;
}

std::string wrapTokens(const std::vector<std::string>& tokens) {
  constexpr size_t kLineLength = 79;
  std::string text;
  size_t lineStart = 0;
  for (const std::string& token : tokens) {
    const bool fits = text.size() - lineStart + 1 + token.size() <= kLineLength;
    if (!text.empty()) text += fits ? ' ' : '\n';
    if (!fits) lineStart = text.size();
    text += token;
  }
  return text;
}

}  // namespace

std::string toPgn(const GameRecord& record, std::string_view round) {
  constexpr std::array<std::string_view, 4> kResults{"*", "1-0", "0-1", "1/2-1/2"};
  const std::string_view result = kResults[static_cast<size_t>(record.result)];
  const std::string spec = record.game().spec();

  const std::shared_ptr<const GameTree> tree = treeOf(record);
  const auto headerOr = [&](const char* name, std::string_view unknown) {
    return tree->header(name).empty() ? unknown : tree->header(name);
  };

  std::string tags = pgnTag("Event", tree->header("EV")) + pgnTag("Site", tree->header("PC")) +
                     pgnTag("Date", headerOr("DT", "????.??.??")) +
                     pgnTag("Round", headerOr("RO", round)) + pgnTag("White", record.players[kX]) +
                     pgnTag("Black", record.players[kO]) + pgnTag("Result", result) +
                     pgnTag("Variant", chessVariantOf(record.game()).value_or(spec));
  if (record.isSetUp()) tags += pgnTag("SetUp", "1") + pgnTag("FEN", toChessFen(record.start));
  tags += morePgnTags(*tree);

  std::vector<std::string> tokens = MovetextWriter(*tree, record).write();
  const std::string last = pgnComment(record.comment);
  const bool isWritten = !tokens.empty() && (tokens.front() == last || tokens.back() == last);
  if (!record.comment.empty() && !isWritten) tokens.push_back(last);
  tokens.emplace_back(result);
  return tags + "\n" + wrapTokens(tokens) + "\n\n";
}

}  // namespace kinrow::records
