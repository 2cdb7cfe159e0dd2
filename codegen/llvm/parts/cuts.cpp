#include "codegen/llvm/parts/cuts.h"

#include <llvm/Support/xxhash.h>

#include <bit>
#include <map>

namespace ingot::backend {
namespace {

// In instructions, before the runtime is inlined.
constexpr size_t kLargestWhole = 8'000;
constexpr size_t kLargestUnoptimizedWhole = 120'000;
constexpr size_t kFullPartSize = 1'500;
constexpr size_t kQuickPartSize = 4'000;
/// Each part reads the runtime's bitcode again, and is one more object to link.
constexpr size_t kMostParts = 128;
/// How many times as large or as small as its usual size a part may be.
constexpr size_t kSpread = 2;

struct Group {
  Effort effort = Effort::Full;
  std::vector<llvm::Function*> functions;
  size_t size = 0;
};

size_t usualSize(Effort effort, size_t total, const Options& options) {
  if (options.partSize != 0)
    return options.partSize;
  return std::max(effort == Effort::Full ? kFullPartSize : kQuickPartSize,
                  std::bit_floor(total / kMostParts));
}

/// As in content-defined chunking, a hash decides. It says yes once in `usual` instructions.
bool endsGroup(const Group& group, std::string_view name, size_t size, size_t usual) {
  if (group.size < usual / kSpread)
    return false;
  return group.size >= usual * kSpread || llvm::xxh3_64bits(name) % usual < size;
}

std::vector<Group> formGroups(llvm::ArrayRef<Cluster> clusters, size_t total,
                              const Options& options) {
  std::vector<Group> groups;
  std::map<Effort, Group> open;
  for (const Cluster& cluster : clusters) {
    const Effort effort = effortOf(*cluster.body);
    Group& group = open[effort];
    group.effort = effort;
    if (cluster.entry) {
      setEffort(*cluster.entry, effort);
      group.functions.push_back(cluster.entry);
    }
    group.functions.push_back(cluster.body);
    const size_t size = cluster.body->getInstructionCount();
    group.size += size;
    if (endsGroup(group, cluster.name, size, usualSize(effort, total, options)))
      groups.push_back(std::exchange(group, {}));
  }
  for (auto& [effort, group] : open) {
    if (!group.functions.empty())
      groups.push_back(std::move(group));
  }
  return groups;
}

void exposeSharedFunctions(llvm::Module& module, llvm::ArrayRef<Group> groups) {
  llvm::DenseMap<const llvm::Function*, const Group*> owners;
  for (const Group& group : groups) {
    for (const llvm::Function* function : group.functions)
      owners[function] = &group;
  }
  for (llvm::Function& function : module) {
    const auto isElsewhere = [&, owner = owners.lookup(&function)](const llvm::User* user) {
      const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      return !instruction || owners.lookup(instruction->getFunction()) != owner;
    };
    if (llvm::any_of(function.users(), isElsewhere))
      expose(function);
  }
}

} // namespace

bool isWorthCutting(const llvm::Module& module, const Options& options) {
  const size_t size = module.getInstructionCount() + module.global_size();
  return options.partSize != 0 ||
         size > (options.level == 0 ? kLargestUnoptimizedWhole : kLargestWhole);
}

std::vector<Part> cutIntoParts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, Pools pools,
                               const Options& options) {
  const std::vector<Group> groups = formGroups(clusters, module.getInstructionCount(), options);
  exposeSharedFunctions(module, groups);
  std::vector<Part> parts;
  for (const Group& group : groups) {
    parts.push_back(takeOut(module, group.functions, pools, options.writesDwarf));
    parts.back().effort = group.effort;
  }
  return parts;
}

} // namespace ingot::backend
