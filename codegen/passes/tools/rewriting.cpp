#include "codegen/passes/tools/rewriting.h"

#include "codegen/analysis/operation_types.h"
#include "frontend/ir/flow_graph.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {

using namespace ir;

void orderBlocks(Module& module, FunctionId function) {
  if (module[function].blocks.size() > 1)
    module[function].blocks = reversePostorder(module, function);
}

BlockId prependEntry(Module& module, FunctionId function) {
  noteChange(module, function);
  BlockId header = module[function].entry();
  BlockId entry = module.addBlock(function, "entry");
  for (ValueId parameter : module[header].parameters)
    module[module.addParameter(entry, module[parameter].name)].type = module[parameter].type;
  std::swap(module[function].blocks.front(), module[function].blocks.back());
  Builder(module, function).jump(header, module[entry].parameters);
  return header;
}

ValueId createIn(Module& module, BlockId block, Instruction instruction) {
  noteChange(module, module[block].function);
  instruction.block = block;
  return module.values.add(std::move(instruction));
}

ValueId insertBefore(Module& module, ValueId next, Instruction instruction) {
  instruction.site = module[next].site;
  ValueId value = createIn(module, module[next].block, std::move(instruction));
  ValueList& instructions = module[module[next].block].instructions;
  instructions.insert(std::ranges::find(instructions, next), value);
  return value;
}

ValueId insertPrimitive(Module& module, ValueId next, Primitive primitive, ValueList operands,
                        std::optional<Type> type) {
  Instruction instruction = {.op = Op::Primitive,
                             .immediate = static_cast<uint32_t>(primitive),
                             .operands = std::move(operands)};
  instruction.type = type ? std::move(*type) : analysis::operationType(module, instruction);
  return insertBefore(module, next, std::move(instruction));
}

void continueIn(Builder& builder, FunctionId callee, ValueList arguments) {
  // With no location, the frame that is left behind does not show.
  builder.setSite(builder.module().sites.add({.function = builder.function()}));
  builder.ret(builder.append({.op = Op::CallDirect,
                              .frame = Frame::Replaced,
                              .immediate = callee.index,
                              .operands = std::move(arguments)}));
}

void cutBlock(Module& module, BlockId block, size_t position) {
  noteChange(module, module[block].function);
  ValueList& instructions = module[block].instructions;
  SiteId site = module[instructions[position]].site;
  instructions.resize(position);
  if (position > 0)
    module[instructions.back()].frame = Frame::Kept;
  Builder(module, block, site).unreachable();
}

void Substitution::replace(ValueId value, ValueId replacement) {
  replacements_[value] = replacement;
  isEmpty_ = false;
}

ValueId Substitution::followReplacements(ValueId value) {
  ValueId last = value;
  while (isReplaced(last))
    last = replacements_[last];
  while (value != last)
    value = std::exchange(replacements_[value], last);
  return last;
}

void Substitution::resolveOperands(Instruction& instruction) {
  for (ValueId& operand : instruction.operands)
    operand = resolve(operand);
}

void Substitution::applyTo(Module& module) {
  for (FunctionId function : module.functions.ids())
    applyTo(module, function);
}

void Substitution::applyTo(Module& module, FunctionId function) {
  if (isEmpty_)
    return;
  bool hasChanged = false;
  for (BlockId block : module[function].blocks) {
    ValueList& instructions = module[block].instructions;
    hasChanged |= instructions.eraseIf([&](ValueId value) { return isReplaced(value); }) > 0;
    for (ValueId value : instructions) {
      for (ValueId& operand : module[value].operands) {
        if (isReplaced(operand)) {
          operand = followReplacements(operand);
          hasChanged = true;
        }
      }
    }
  }
  if (hasChanged)
    noteChange(module, function);
}

Expansion::Expansion(Module& module, ValueId value)
    : module_(module), original_(module[value]), builder_(module, original_.block, original_.site) {
  noteChange(module, builder_.function());
  ValueList& instructions = module[original_.block].instructions;
  auto after = std::find(instructions.rbegin(), instructions.rend(), value).base();
  if (!original_.isTailCall()) {
    continuation_ = builder_.addBlock(module[original_.block].name);
    Block& continuation = module[continuation_];
    continuation.parameters = {value};
    continuation.instructions.assign(after, instructions.end());
    for (ValueId moved : continuation.instructions)
      module[moved].block = continuation_;
    module[value] = {.op = Op::Parameter,
                     .type = original_.type,
                     .block = continuation_,
                     .name = original_.name};
  }
  instructions.erase(after - 1, instructions.end());
}

void Expansion::yield(ValueId result) {
  if (!continuation_) {
    builder_.ret(result);
    return;
  }
  if (module_[result].isTailCall())
    module_[result].frame = Frame::Kept;
  builder_.jump(continuation_, {result});
}

void Expansion::enterBody(std::span<const BlockId> body) {
  builder_.jump(body.front(), {original_.operands.begin() + 1, original_.operands.end()});
  inheritSites(module_, body, original_);
  for (BlockId block : body) {
    const Instruction& terminator = module_[module_.terminatorOf(block)];
    if (terminator.op != Op::Return)
      continue;
    module_[block].instructions.pop_back();
    builder_.moveTo(block);
    yield(terminator.operands[0]);
  }
}

void inheritSites(Module& module, std::span<const BlockId> body, const Instruction& call) {
  // A tail call replaces the caller's frame, but an error in a library must still show that frame.
  bool keepsFrame = !call.isTailCall() || module[call.function()].isLibrary;
  SiteId caller = keepsFrame ? call.site : module[call.site].inlinedAt;
  if (!caller)
    return;

  IdMap<SiteId, SiteId> extended;
  auto extend = [&](auto& self, SiteId site) -> SiteId {
    if (!site)
      return caller;
    if (const SiteId* found = extended.find(site))
      return *found;
    Site copy = module[site];
    copy.inlinedAt = self(self, copy.inlinedAt);
    return extended[site] = module.sites.add(copy);
  };
  for (BlockId block : body)
    for (ValueId value : module[block].instructions)
      module[value].site = extend(extend, module[value].site);
}

} // namespace ingot::passes
