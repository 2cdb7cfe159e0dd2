#include "runtime/eval/watches.h"

#include "runtime/abi/object.h"

#include <unordered_map>

namespace ingot::eval {
namespace {

/// Both are static data, and so never move.
std::unordered_map<const abi::Value*, abi::Pair*>& watchesByGlobal() {
  [[clang::no_destroy]] static std::unordered_map<const abi::Value*, abi::Pair*> watches;
  return watches;
}

} // namespace

void noteWatchOf(abi::Value box) {
  const abi::Pair* pair = box.as<abi::Pair>();
  if (pair->cdr.tag() == abi::Tag::Pair)
    watchesByGlobal()[&pair->car] = pair->cdr.as<abi::Pair>();
}

void breakWatchOf(const abi::Value* global) {
  if (const auto found = watchesByGlobal().find(global); found != watchesByGlobal().end())
    found->second->car = abi::kFalse;
}

} // namespace ingot::eval
