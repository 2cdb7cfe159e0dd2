#include "codegen/llvm/emit/symbol_keys.h"

#include "codegen/analysis/queries.h"
#include "codegen/llvm/emit/static_data.h"
#include "frontend/ir/primitive.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace ingot::backend {
namespace {

/// Fewer comparisons are as quick as a jump.
constexpr size_t kFewestKeys = 4;
/// In bytes. A symbol with a long name takes several places.
constexpr size_t kKeySpacing = 32;

std::vector<ir::ValueId> findKeys(const ir::Module& module) {
  // For each value, the symbols that it is compared with.
  llvm::MapVector<uint32_t, llvm::SetVector<uint32_t>> tried;
  analysis::forEachInstruction(module, [&](ir::ValueId, const ir::Instruction& instruction) {
    for (size_t side = 0; side < 2 && instruction.is(ir::Primitive::Same); ++side) {
      const ir::Constant* constant = module.asConstant(instruction.operands[side]);
      if (constant != nullptr && constant->kind == Kind::Symbol)
        tried[analysis::withoutAliases(module, instruction.operands[1 - side]).index].insert(
            instruction.operands[side].index);
    }
  });

  // The longest choices come first, so that the symbols of each of those are adjacent.
  auto choices = tried.takeVector();
  std::ranges::sort(choices, std::greater(), [](const auto& choice) {
    return std::pair(choice.second.size(), choice.first);
  });
  std::vector<ir::ValueId> keys;
  for (const auto& [value, symbols] : choices) {
    for (size_t i = 0; symbols.size() >= kFewestKeys && i < symbols.size(); ++i)
      keys.push_back({symbols[i]});
  }
  return keys;
}

} // namespace

SymbolKeys::SymbolKeys(const ir::Module& module, llvm::Module& output) {
  llvm::LLVMContext& context = output.getContext();
  std::vector<llvm::Constant*> parts;
  size_t size = 0;
  for (ir::ValueId key : findKeys(module)) {
    const auto tag = static_cast<uint64_t>(abi::tagOf(Kind::Symbol));
    if (!offsets_.try_emplace(key.index, size + tag).second)
      continue;
    std::string bytes = module.asConstant(key)->bytes;
    const abi::Header header = abi::Header::sized(Kind::Symbol, abi::Format::Bytes, bytes.size());
    const size_t room = llvm::alignTo(header.objectSize(), kKeySpacing);
    bytes.resize(room - sizeof header);
    parts.push_back(llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), header.bits));
    parts.push_back(llvm::ConstantDataArray::getString(context, bytes, /*AddNull=*/false));
    size += room;
  }
  if (!parts.empty())
    table_ = addData(output, llvm::ConstantStruct::getAnon(parts), "symbol.keys");
}

llvm::Constant* SymbolKeys::valueOf(ir::ValueId key) const {
  llvm::IRBuilder<> folder(table_->getContext());
  llvm::Value* address = folder.CreatePtrAdd(table_, folder.getInt64(offsets_.at(key.index)));
  return llvm::cast<llvm::Constant>(folder.CreatePtrToInt(address, folder.getInt64Ty()));
}

llvm::Value* SymbolKeys::compare(llvm::IRBuilder<>& builder, llvm::Value* value,
                                 ir::ValueId key) const {
  llvm::Value* distance =
      builder.CreateSub(value, builder.CreatePtrToInt(table_, builder.getInt64Ty()), "key");
  return builder.CreateICmpEQ(distance, builder.getInt64(offsets_.at(key.index)));
}

} // namespace ingot::backend
