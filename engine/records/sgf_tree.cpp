#include "engine/records/sgf_tree.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow::records {
namespace {

/// How far the scanner looks ahead to tell what comes next.
constexpr size_t kSgfLookahead = 256;

/// Old files spell names out, as in AddBlack, and only the capitals count.
std::string sgfPropertyName(std::string_view written) {
  const auto isCapital = [](char c) { return c != toLower(c); };
  const bool hasCapitals = std::ranges::any_of(written, isCapital);
  std::string name;
  for (const char c : written) {
    if (isDigit(c)) {
      name += c;
    } else if (isCapital(c) || !hasCapitals) {
      name += static_cast<char>(toLower(c) - 'a' + 'A');
    }
  }
  return name;
}

SgfNode newChild(SgfTree& tree, size_t parent) {
  tree[parent].isLeaf = false;
  return {parent, tree[parent].depth + 1};
}

}  // namespace

const SgfProperty* SgfNode::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &SgfProperty::name);
  return found == properties.end() ? nullptr : &*found;
}

bool SgfScanner::findGame() {
  size_t at = text_.find('(', at_);
  while (at != std::string_view::npos && !(insideGame_ ? opensRoot(at) : opensNode(at))) {
    at = text_.find('(', at + 1);
  }
  moveTo(std::min(at, text_.size()));
  return at_ < text_.size();
}

SgfTree SgfScanner::takeGame() {
  insideGame_ = true;
  itemCount_ = 0;
  SgfTree tree;
  std::vector<size_t> branchPoints;
  size_t current = 0;
  do {
    skipBlanks();
    if (at_ == text_.size() || (!tree.empty() && opensRoot(at_))) {
      throw Error("the game is not closed with )");
    }
    const char c = text_[at_];
    // RenjuBase has a property 5A.
    const bool opensName = isLetter(c) || (c == '5' && text_.substr(at_ + 1).starts_with("A["));
    if (opensName && !tree.empty()) {
      takeProperty(tree[current]);
      continue;
    }
    countItem();
    ++at_;
    if (c == '(') {
      branchPoints.push_back(current);
    } else if (c == ')') {
      current = branchPoints.back();
      branchPoints.pop_back();
    } else if (c == ';') {
      tree.push_back(tree.empty() ? SgfNode() : newChild(tree, current));
      current = tree.size() - 1;
      tree[current].line = line_;
      if (tree[current].depth > kMaxSgfDepth) {
        throw Error(fmt::format("a variation has over {} nodes", kMaxSgfDepth));
      }
    } else {
      throw Error("unexpected " + quote(text_.substr(at_ - 1, 1)) + " between properties");
    }
  } while (!branchPoints.empty());
  insideGame_ = false;
  return tree;
}

void SgfScanner::moveTo(size_t at) {
  line_ += std::count(text_.begin() + at_, text_.begin() + at, '\n');
  at_ = at;
}

void SgfScanner::skipBlanks() {
  moveTo(std::min(text_.find_first_not_of(kBlanks, at_), text_.size()));
}

bool SgfScanner::opensNode(size_t at) const {
  return text_[at] == '(' && trim(text_.substr(at + 1, kSgfLookahead)).starts_with(';');
}

bool SgfScanner::opensRoot(size_t at) const {
  if (!opensNode(at)) return false;
  std::string_view node = trim(text_.substr(at + 1, kSgfLookahead)).substr(1);
  node = node.substr(0, node.find_first_of(";()"));
  return std::ranges::any_of(splitWords(node, "]"), [](std::string_view property) {
    const std::string start = toLower(trim(property).substr(0, 3));
    return start == "ff[" || start == "gm[" || start == "sz[";
  });
}

/// Whether what follows could follow a value: punctuation, or the name of a property.
bool SgfScanner::syntaxFollows(size_t at) const {
  const std::string_view rest = trim(text_.substr(at, kSgfLookahead));
  const size_t letters = std::ranges::find_if_not(rest, isLetter) - rest.begin();
  return rest.empty() || rest.substr(letters).starts_with('[') || rest.find_first_of(";()") == 0;
}

void SgfScanner::takeProperty(SgfNode& node) {
  const size_t start = at_++;
  while (at_ < text_.size() && isLetter(text_[at_])) ++at_;
  const std::string_view written = text_.substr(start, at_ - start);
  const std::string name = sgfPropertyName(written.substr(0, kSgfLookahead));
  skipBlanks();
  if (!text_.substr(at_).starts_with('[')) throw Error(quote(written) + " has no [value]");
  for (; text_.substr(at_).starts_with('['); skipBlanks()) {
    countItem();
    const size_t line = line_;
    node.properties.push_back({name, takeValue(), line});
  }
}

/// In GBK, Big5 and Shift JIS the second byte of a character can be ] or \, and files do not say
/// truly which encoding they use. So in text that is not UTF-8, what follows such a byte decides.
std::string_view SgfScanner::takeValue() {
  const size_t start = at_ + 1;
  bool isLegacy = false;
  for (size_t from = start; from < text_.size();) {
    const size_t at = text_.find_first_of("]\\", from);
    if (at == std::string_view::npos) break;
    isLegacy = isLegacy || !isUtf8(text_.substr(from, at - from));
    const bool maySplitCharacter = isLegacy && static_cast<uint8_t>(text_[at - 1]) >= 0x80;
    if (text_[at] == ']' && (!maySplitCharacter || syntaxFollows(at + 1))) {
      moveTo(at + 1);
      return text_.substr(start, at - start);
    }
    const std::string_view next = text_.substr(at + 1, 1);
    const bool endsCharacter = maySplitCharacter && next == "]" && syntaxFollows(at + 2);
    const bool escapes = text_[at] == '\\' && (next == "]" || next == "\\") && !endsCharacter;
    from = at + (escapes ? 2 : 1);
  }
  // No later game can hold a value either.
  at_ = text_.size();
  throw Error("a value is not closed with ]");
}

void SgfScanner::countItem() {
  if (++itemCount_ <= kMaxSgfValues) return;
  throw Error(fmt::format("a game has over {} nodes and values", kMaxSgfValues));
}

}  // namespace kinrow::records
