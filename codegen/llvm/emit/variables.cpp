#include "codegen/llvm/emit/variables.h"

#include "codegen/analysis/queries.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ingot::backend {
namespace {

using ir::Op;

/// The script knows a value by this type's name.
llvm::DIType* valueType(llvm::DIBuilder& dwarf) {
  return dwarf.createBasicType("ingot_value", 64, llvm::dwarf::DW_ATE_unsigned);
}

/// From the address of a slot that holds a cell, to the address of the cell's contents.
llvm::DIExpression* throughCell(llvm::DIBuilder& dwarf) {
  constexpr uint64_t kOffset = sizeof(abi::Header) - static_cast<size_t>(abi::tagOf(Kind::Cell));
  return dwarf.createExpression(
      {llvm::dwarf::DW_OP_deref, llvm::dwarf::DW_OP_plus_uconst, kOffset});
}

/// The format is that of "The .debug_gdb_scripts section" in gdb's manual.
void addScript(llvm::Module& output, std::string_view script) {
  constexpr char kPythonText = 4;
  std::string entry = kPythonText + ("ingot-values\n" + std::string(script));
  llvm::GlobalVariable* data = addData(
      output, llvm::ConstantDataArray::getString(output.getContext(), entry), "program.gdb_script");
  data->setSection(".debug_gdb_scripts");
  data->setAlignment(llvm::Align(1));
  llvm::appendToUsed(output, data);
}

} // namespace

Variables::Variables(Emitter& emitter, ir::FunctionId function)
    : emitter_(emitter), module_(emitter.unit().module), locations_(emitter.unit().locations) {
  // The first variable that starts with a parameter's value is that parameter.
  ir::ValueList unnamed = module_.parametersOf(function);
  for (ir::ValueId id : module_[module_[function].entry()].instructions) {
    const ir::Instruction& declaration = module_[id];
    if (declaration.op != Op::Declare)
      continue;
    if (!isCapture(declaration)) {
      if (unnamed.eraseIf([&](ir::ValueId each) { return each == initialValueOf(declaration); }) ==
          0)
        break;
      parameters_.push_back(declaration.local());
    }
    endOfPrologue_ = id;
  }
}

ir::ValueId Variables::initialValueOf(const ir::Instruction& declaration) const {
  ir::ValueId value = declaration.operands[0];
  if (module_[value].op == Op::Make && module_[value].type.is(Kind::Cell))
    value = module_[value].operands[0];
  return analysis::withoutAliases(module_, value);
}

llvm::Value* Variables::declare(const ir::Instruction& declaration, llvm::Value* value) {
  const ir::Local& local = module_[declaration.local()];
  auto parameter = llvm::find(parameters_, declaration.local());
  auto hasSameName = [&](ir::LocalId other) { return module_[other].name == local.name; };
  if (!locations_.isDescribed() ||
      (isCapture(declaration) && llvm::any_of(parameters_, hasSameName)))
    return value;

  llvm::DIBuilder& dwarf = *locations_.dwarf();
  llvm::DILocalScope* scope = locations_.current();
  llvm::DIFile* file = scope->getFile();
  unsigned line = locations_.of(declaration.site)->getLine();
  llvm::DILocalVariable* variable = nullptr;
  if (parameter != parameters_.end()) {
    variable = dwarf.createParameterVariable(scope, local.name, parameter - parameters_.begin() + 1,
                                             file, line, valueType(dwarf));
  } else {
    if (!isCapture(declaration))
      scope = dwarf.createLexicalBlock(locations_.scopeOf(local.outer), file, line, /*Col=*/0);
    variable = dwarf.createAutoVariable(scope, local.name, file, line, valueType(dwarf));
  }
  locations_.setScope(declaration.local(), scope);

  llvm::BasicBlock& entry = emitter_.GetInsertBlock()->getParent()->getEntryBlock();
  llvm::Value* slot = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(value->getType());
  llvm::Instruction* store = emitter_.CreateStore(value, slot);
  bool isCell = module_[declaration.operands[0]].type.is(Kind::Cell);
  dwarf.insertDeclare(slot, variable, isCell ? throughCell(dwarf) : dwarf.createExpression(),
                      llvm::DILocation::get(emitter_.getContext(), line, 0, scope),
                      store->getIterator());
  return store;
}

void describeGlobals(Unit& unit, std::string_view script) {
  const ir::Module& module = unit.module;
  llvm::DIBuilder& dwarf = *unit.locations.dwarf();
  SideTable<ir::GlobalId, bool> isDescribed;
  analysis::forEachInstruction(module, [&](ir::ValueId, const ir::Instruction& write) {
    if (write.op != Op::SetGlobal || !analysis::isForDebugger(module, write) ||
        std::exchange(isDescribed[write.global()], true))
      return;
    unit.data.global(write.global())
        ->addDebugInfo(dwarf.createGlobalVariableExpression(
            /*Context=*/nullptr, module[write.global()].name, /*LinkageName=*/"", /*File=*/nullptr,
            /*LineNo=*/0, valueType(dwarf), /*IsLocalToUnit=*/true));
  });
  addScript(unit.output, script);
}

} // namespace ingot::backend
