#pragma once

#include <string>
#include <string_view>
#include <vector>

// The syntax of SGF, with no meaning given to any property.
namespace kinrow::records {

constexpr size_t kMaxSgfValues = 1'000'000;
constexpr size_t kMaxSgfDepth = 10'000;

/// One value. `AB[aa][bb]` gives two.
struct SgfProperty {
  /// In capitals.
  std::string name;

  /// As written: still escaped, and in the file's encoding.
  std::string_view value;
  size_t line = 0;
};

struct SgfNode {
  /// An index into the tree. The root is its own parent.
  size_t parent = 0;
  size_t depth = 0;

  size_t line = 0;
  bool isLeaf = true;
  std::vector<SgfProperty> properties{};

  const SgfProperty* find(std::string_view name) const;
};

/// The nodes in the order of the file, so the first leaf ends the main line.
using SgfTree = std::vector<SgfNode>;

/// Takes one game after another from a text. It does not recurse, however deep the variations.
class SgfScanner {
 public:
  explicit SgfScanner(std::string_view text) : text_(text) {}

  /// Moves to the next game, and tells whether there is one. After a syntax error, a game is told
  /// from a variation by the properties that only a root has.
  bool findGame();

  /// Throws Error.
  SgfTree takeGame();

  size_t line() const { return line_; }

 private:
  void moveTo(size_t at);
  void skipBlanks();
  bool opensNode(size_t at) const;
  bool opensRoot(size_t at) const;
  bool syntaxFollows(size_t at) const;
  void takeProperty(SgfNode& node);
  std::string_view takeValue();
  void countItem();

  std::string_view text_;
  size_t at_ = 0;
  size_t line_ = 1;
  size_t itemCount_ = 0;
  bool insideGame_ = false;
};

}  // namespace kinrow::records
