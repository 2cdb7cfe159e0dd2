#include "frontend/sl/linker.h"

#include "frontend/ir/primitive.h"

#include <charconv>

namespace ingot::sl {
namespace {

using ir::GlobalId;
using ir::Primitive;
using ir::ValueId;

/// A call through a function's value with more arguments than this allocates a list of them.
constexpr uint32_t kForwardedArguments = 4;
/// An object has room for at least this many fields, since most get theirs after they are made.
constexpr size_t kLeastFieldCount = 4;

} // namespace

ir::Function describe(const Function& function) {
  const bool isNamed = function.form == Function::Form::Named;
  const std::string name(isNamed ? function.name.text : "lambda");
  const auto count = static_cast<uint32_t>(function.parameters.size());
  const bool isHelper = function.isLibrary && Library::namesHelper(name);
  return {.name = function.form == Function::Form::Prompt ? "<prompt>" : name,
          .printedForm = name,
          .span = function.name.span,
          .arity = isHelper ? ir::Arity{.required = count}
                            : ir::Arity{.optional = count, .surplus = ir::Surplus::Dropped},
          .isLibrary = function.isLibrary,
          .hasIdentity = true,
          .prefersInlining = function.isLibrary && function.hasPlus,
          .isCold = isHelper && Library::namesRareHelper(name)};
}

Linker::Linker(ir::Module& module, const FrontendContext& context, const Library& library,
               const Script& program, const Reach& reach)
    : module_(module), context_(context), library_(library), program_(program), reach_(reach),
      prelude_(module, module.addFunction({.name = "<globals>", .isLibrary = true})) {
  module.initializers.push_back(prelude_.function());
  if (reach.isOpen) {
    for (const std::string_view name : std::views::keys(program.definitions))
      linkOf(name);
  }
}

void Linker::finish() {
  prelude_.ret(module_.singleton(Kind::Nil));
}

// Functions.

ValueId Linker::closureOf(const Function& function) {
  ir::FunctionId& id = functions_[&function];
  if (!id) {
    id = module_.addFunction(describe(function));
    pending_.push_back(&function);
  }
  return module_.staticClosure(id);
}

const Function* Linker::takePending() {
  if (pending_.empty())
    return nullptr;
  const Function* function = pending_.back();
  pending_.pop_back();
  return function;
}

ValueId Linker::valueOf(ir::Builder& code, std::string_view name) {
  const Link& link = linkOf(name);
  return link.constant ? link.constant : code.narrow(code.getGlobal(link.value), Kind::Function);
}

ValueId Linker::bodyOf(ir::Builder& code, std::string_view name) {
  const Link& link = linkOf(name);
  return link.constant ? link.constant : code.narrow(code.getGlobal(link.body), Kind::Function);
}

bool Linker::isFixedBuiltin(std::string_view name) const {
  return !reach_.mayRedefine(name) && program_.find(name) == nullptr;
}

void Linker::define(ir::Builder& code, const Script& script) {
  for (const auto& [name, function] : script.definitions)
    code.setGlobal(linkOf(name).body, closureOf(*function));
}

const Linker::Link& Linker::linkOf(std::string_view name) {
  const auto [entry, isFirst] = links_.try_emplace(name);
  Link& link = entry->second;
  if (!isFirst)
    return link;
  if (!reach_.mayRedefine(name)) {
    link.constant = firstBodyOf(name);
    return link;
  }

  const std::string text(name);
  link.value = addShared("function." + text, ir::Sharing::Read);
  link.body = addShared("body." + text, ir::Sharing::ReadAndWrite);
  if (isNew(link.value)) {
    prelude_.setGlobal(link.body, firstBodyOf(name));
    prelude_.setGlobal(link.value, addForwarder(text, link.body));
  }
  return link;
}

ValueId Linker::firstBodyOf(std::string_view name) {
  const Function* function = program_.find(name);
  if (function == nullptr)
    function = library_.builtin(name);
  return function != nullptr ? closureOf(*function) : addUndefined(std::string(name));
}

ValueId Linker::addUndefined(const std::string& name) {
  ir::Builder code(module_, module_.addFunction({.name = name,
                                                 .printedForm = name,
                                                 .arity = {.surplus = ir::Surplus::Dropped},
                                                 .isLibrary = true}));
  code.call(closureOf(*library_.helper("_rejectCall")), std::array{module_.string(name)});
  code.unreachable();
  return module_.staticClosure(code.function());
}

/// To every body, an absent argument is a missing one.
ValueId Linker::addForwarder(const std::string& name, GlobalId body) {
  const ir::Arity arity = {.optional = kForwardedArguments, .surplus = ir::Surplus::Listed};
  ir::Builder code(
      module_,
      module_.addFunction({.name = name, .printedForm = name, .arity = arity, .isLibrary = true}));
  ir::ValueList arguments = module_.parametersOf(code.function());
  ValueId list = arguments.back();
  arguments.pop_back();
  const ValueId callee = code.narrow(code.getGlobal(body), Kind::Function);

  const auto [few, many] = code.branch(code.is(list, Kind::EmptyList));
  code.moveTo(few);
  code.tailCall(callee, arguments);
  code.moveTo(many);
  for (const ValueId argument : std::views::reverse(arguments))
    list = code.make(module_.pairLayout(), {argument, list});
  code.tailCall(code.primitive(Primitive::Applier, {}), std::array{callee, list});
  return module_.staticClosure(code.function());
}

// Data.

GlobalId Linker::addShared(std::string name, ir::Sharing sharing) {
  return module_.globals.add(
      {.name = std::move(name), .sharing = reach_.isOpen ? sharing : ir::Sharing::None});
}

bool Linker::isNew(GlobalId global) const {
  return !context_.hasGlobal || !context_.hasGlobal(module_[global].name);
}

GlobalId Linker::state(std::string_view name) {
  GlobalId& global = states_[std::string(name)];
  if (!global) {
    global = addShared(std::string(name), ir::Sharing::ReadAndWrite);
    if (isNew(global))
      prelude_.setGlobal(global, module_.singleton(Kind::Nil));
  }
  return global;
}

ValueId Linker::number(ir::Builder& code, const std::string& text) {
  const bool isDecimal = text.find('.') != std::string::npos;
  int64_t small = 0;
  const bool fits =
      std::from_chars(text.data(), text.data() + text.size(), small).ec == std::errc();
  if (!isDecimal && fits && small >= kMinFixnum && small <= kMaxFixnum)
    return module_.fixnum(small);

  const Kind kind = isDecimal ? Kind::Decimal : Kind::Bignum;
  GlobalId& global = numbers_[text];
  if (!global) {
    global = module_.globals.add({.name = "number." + text});
    const ValueId digits = module_.string(text);
    const ValueId value =
        isDecimal ? prelude_.primitive(Primitive::ParseDecimal, {digits})
                  : prelude_.primitive(Primitive::ParseNumber, {digits, module_.fixnum(10)});
    prelude_.setGlobal(global, prelude_.narrow(value, kind));
  }
  return code.narrow(code.getGlobal(global), kind);
}

ValueId Linker::newObject(ir::Builder& code, size_t fieldCount) {
  // Pieces may overwrite each other's, which does no harm: all the classes behave alike.
  const GlobalId global =
      module_.globals.add({.name = "class." + std::to_string(module_.globals.size())});
  const ValueId name = module_.string("Object");
  const ValueId methods = prelude_.make(module_.tupleLayout(0), {});
  const auto room = static_cast<int64_t>(std::max(fieldCount, kLeastFieldCount));
  prelude_.setGlobal(global, prelude_.primitive(Primitive::MakeClass,
                                                {name, name, module_.symbol("init"),
                                                 module_.absent(), methods, module_.fixnum(room)}));
  const ValueId klass = code.narrow(code.getGlobal(global), Kind::Class);
  return code.narrow(code.call(klass, {}), Kind::Instance);
}

} // namespace ingot::sl
