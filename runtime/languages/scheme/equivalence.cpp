// Structural equality that ends on cyclic data, and takes linear time on shared data.
//
// This is the algorithm of Adams and Dybvig, "Efficient Nondestructive Equality Checking for Trees
// and Graphs". Most data end within a first try, which is a plain recursion. For the others, a long
// stretch of plain comparison alternates with a short one that remembers, by union-find, which
// objects are assumed to be equal, and skips those that it meets again. Each short stretch merges
// some classes, so there can be only so many. Nothing allocates in the heap, so addresses identify
// objects.

#include "runtime/languages/scheme/equivalence.h"

#include "runtime/abi/primitives.h"
#include "runtime/gc/buffer.h"
#include "runtime/languages/scheme/boxes.h"
#include "runtime/objects/item_reader.h"

#include <optional>
#include <unordered_map>

namespace ingot::runtime {
namespace {

using abi::Tag;
using abi::Value;

/// Decides which objects need their contents compared.
class Assumptions {
public:
  /// Takes two pairs, vectors or boxes, and how many values each holds.
  bool mustCompare(Value left, Value right, size_t size) {
    plainBudget_ -= static_cast<int64_t>(size);
    return plainBudget_ > 0 || merge(left.bits, right.bits);
  }

private:
  static constexpr int64_t kPlainStretch = 2000;
  static constexpr int kMergesInAStretch = 20;

  [[gnu::noinline]] bool merge(uint64_t left, uint64_t right) {
    if (!parents_)
      parents_.emplace();
    left = findRoot(left);
    right = findRoot(right);
    if (left == right) {
      // Where there is one repeat there are likely to be more, so the stretch starts again.
      merges_ = 0;
      return false;
    }
    parents_->emplace(left, right);
    if (++merges_ == kMergesInAStretch) {
      merges_ = 0;
      plainBudget_ = kPlainStretch;
    }
    return true;
  }

  /// Splits the path as it goes.
  uint64_t findRoot(uint64_t object) {
    uint64_t* previousLink = nullptr;
    for (auto link = parents_->find(object); link != parents_->end();
         link = parents_->find(object)) {
      object = link->second;
      if (previousLink != nullptr)
        *previousLink = object;
      previousLink = &link->second;
    }
    return object;
  }

  int64_t plainBudget_ = kPlainStretch;
  int merges_ = 0;
  /// A root has no entry.
  std::optional<std::unordered_map<uint64_t, uint64_t>> parents_;
};

/// Values that are still to be compared, in step.
struct Run {
  const Value* left;
  const Value* right;
  size_t count;
};

constinit thread_local gc::Scratch<Run> pending;

bool areLeavesEqual(Value left, Value right) {
  if (abi::isObject(left, Kind::Text))
    return abi::isObject(right, Kind::Text) && abi::ingot_text_equal(left, right);
  if (abi::isObject(left, Kind::Bytevector))
    return abi::isObject(right, Kind::Bytevector) && abi::bytesOf(left) == abi::bytesOf(right);
  return areEquivalent(left, right);
}

/// One of the two vectors holds only numbers, so there is nothing to look into.
bool areItemsEquivalent(ItemReader left, ItemReader right) {
  for (size_t index = 0; index < left.size(); ++index)
    if (!areEquivalent(left[index], right[index]))
      return false;
  return true;
}

constexpr int64_t kFirstTryBudget = 256;
/// What the first try gives in place of a budget.
constexpr int64_t kDifferent = -1;
constexpr int64_t kUndecided = -2;

/// Compares at most `budget` parts. If the values are equal, it gives how much of that is left.
int64_t tryComparing(Value left, Value right, int64_t budget) {
  const auto comparePart = [&](Value first, Value second) {
    if (--budget < 0)
      budget = kUndecided;
    else if (first != second)
      budget = tryComparing(first, second, budget);
    return budget >= 0;
  };
  for (; left != right && left.tag() == Tag::Pair && right.tag() == Tag::Pair;
       left = left.as<abi::Pair>()->cdr, right = right.as<abi::Pair>()->cdr) {
    if (!comparePart(left.as<abi::Pair>()->car, right.as<abi::Pair>()->car))
      return budget;
  }
  if (left == right)
    return budget;
  if (left.tag() != right.tag())
    return kDifferent;
  if (left.tag() != Tag::Vector) {
    if (isBox(left))
      return kUndecided;
    return areLeavesEqual(left, right) ? budget : kDifferent;
  }

  const abi::Vector& first = *left.as<abi::Vector>();
  const abi::Vector& second = *right.as<abi::Vector>();
  if (first.length() != second.length())
    return kDifferent;
  if (holdsRawNumbers(left) || holdsRawNumbers(right))
    return kUndecided;
  for (size_t index = 0; index < first.length(); ++index) {
    if (!comparePart(first.items()[index], second.items()[index]))
      break;
  }
  return budget;
}

[[gnu::noinline]] bool areGraphsIsomorphic(Value left, Value right) {
  Assumptions assumptions;
  pending.truncate(0);
  while (true) {
    if (left == right) {
      // There is nothing to look into.
    } else if (left.tag() != right.tag()) {
      return false;
    } else if (left.tag() == Tag::Pair) {
      if (assumptions.mustCompare(left, right, 2)) {
        const abi::Pair& first = *left.as<abi::Pair>();
        const abi::Pair& second = *right.as<abi::Pair>();
        const bool areCarsSame = first.car == second.car;
        if (!areCarsSame && first.cdr != second.cdr)
          pending.push({&first.cdr, &second.cdr, 1});
        left = areCarsSame ? first.cdr : first.car;
        right = areCarsSame ? second.cdr : second.car;
        continue;
      }
    } else if (left.tag() == Tag::Vector) {
      const size_t length = left.as<abi::Vector>()->length();
      if (length != right.as<abi::Vector>()->length())
        return false;
      if (holdsRawNumbers(left) || holdsRawNumbers(right)) {
        if (!areItemsEquivalent(ItemReader(left), ItemReader(right)))
          return false;
      } else if (length != 0 && assumptions.mustCompare(left, right, length)) {
        pending.push({left.as<abi::Vector>()->items(), right.as<abi::Vector>()->items(), length});
      }
    } else if (isBox(left) && isBox(right)) {
      if (assumptions.mustCompare(left, right, 2))
        pending.push({&left.as<Box>()->sortNumber, &right.as<Box>()->sortNumber, 2});
    } else if (!areLeavesEqual(left, right)) {
      return false;
    }

    if (pending.isEmpty())
      return true;
    Run& run = pending.back();
    left = *run.left++;
    right = *run.right++;
    if (--run.count == 0)
      pending.pop();
  }
}

} // namespace

bool areIsomorphic(Value left, Value right) {
  const int64_t result = tryComparing(left, right, kFirstTryBudget);
  return result == kUndecided ? areGraphsIsomorphic(left, right) : result != kDifferent;
}

} // namespace ingot::runtime
