#include "runtime/eval/linker.h"

#include "runtime/abi/entry_points.h"
#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/eval/globals.h"
#include "runtime/eval/kept_values.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/strings.h"
#include "runtime/text/symbols.h"
#include "runtime/text/utf8.h"

#include <algorithm>
#include <cstdlib>

namespace ingot::eval {

using abi::Format;
using abi::Header;
using ir::ValueId;

Linker::Linker(ir::Module& module, const LoadOptions& options, Assembler& code)
    : module_(module), options_(options), code_(code) {
  for (const ir::GlobalId id : module.globals.ids()) {
    const std::string& name = module[id].name;
    const bool isNamed = options.isPiece ? !name.empty() : module[id].sharing != ir::Sharing::None;
    const Value global = isNamed ? namedGlobal(name) : newGlobal();
    fixedObjects_ = runtime::prepend(global, fixedObjects_);
    globals_.push_back(&global.as<abi::Pair>()->car);
  }
}

int32_t Linker::offsetOf(ir::FieldId field) const {
  const bool isOfPair = field == module_.carField() || field == module_.cdrField();
  const size_t word = module_[field].slot + (isOfPair ? 0 : 1);
  const abi::Tag tag = isOfPair ? abi::Tag::Pair : abi::Tag::Object;
  return static_cast<int32_t>(word * abi::kWordSize) - static_cast<int32_t>(tag);
}

/// Within a module, all are distinct.
abi::ShapeId Linker::shapeFor(std::string key, std::string_view printedForm, uint32_t arity) {
  key += '\0';
  key += printedForm;
  key += ' ' + std::to_string(arity);
  const size_t ordinal = shapeCounts_[key]++;
  return shapes_->add(key + ' ' + std::to_string(ordinal), printedForm, arity);
}

Header Linker::headerOf(ir::LayoutId id) {
  const ir::Layout& layout = module_[id];
  const size_t size = layout.fields.size();
  if (layout.kind == Kind::Tuple)
    return Header::sized(Kind::Tuple, Format::Values, size);
  abi::ShapeId& shape = layoutShapes_[id];
  if (shape == 0)
    shape = shapeFor(std::to_string(size) + ' ' + layout.name, layout.printedForm);
  return Header::shaped(layout.kind, shape, size);
}

Header Linker::headerOf(ir::FunctionId id, size_t captureCount) {
  const ir::Function& function = module_[id];
  abi::ShapeId& shape = functionShapes_[id];
  if (shape == 0)
    shape = shapeFor('@' + function.name, function.printedForm, function.arity.required);
  return Header::shaped(function.kind, shape, Closure::kFixedSlots + captureCount,
                        Closure::kRawMask);
}

std::optional<Value> Linker::asImmediate(ValueId value) {
  const ir::Constant* constant = module_.asConstant(value);
  if (constant == nullptr)
    return std::nullopt;
  if (constant->kind == Kind::Fixnum)
    return Value::fixnum(constant->scalar);
  if (constant->kind == Kind::Symbol) {
    const auto [symbol, isNew] = symbols_.try_emplace(value);
    if (isNew) {
      symbol->second = runtime::intern(constant->bytes);
      fixedObjects_ = runtime::prepend(symbol->second, fixedObjects_);
    }
    return symbol->second;
  }
  if (abi::tagOf(constant->kind) == abi::Tag::Immediate)
    return Value::immediate(constant->kind, constant->scalar);
  if (constant->kind == Kind::Float)
    return Value::selfTagged(constant->asFloat());
  return std::nullopt;
}

Value Linker::memberNamedBy(const ir::Instruction& access) {
  [[clang::no_destroy]] static std::unordered_map<std::string, Value> members;
  const auto [member, isNew] = members.try_emplace(module_.asConstant(access.operands[1])->bytes);
  if (isNew) {
    member->second = runtime::intern(member->first);
    gc::addRoot(&member->second);
  }
  return member->second;
}

Word Linker::indexOf(ValueId constant) {
  const auto add = [this](ValueId value) {
    if (indices_.try_emplace(value, constants_.size()).second)
      constants_.push_back(value);
  };
  size_t next = constants_.size();
  for (add(constant); next < constants_.size(); ++next) {
    const ir::Constant& added = *module_.asConstant(constants_[next]);
    if (kCallables.contains(added.kind))
      labelOf(added.function());
    for (const ValueId element : added.elements) {
      if (!asImmediate(element))
        add(element);
    }
  }
  return indices_[constant];
}

Label Linker::labelOf(ir::FunctionId function) {
  Label& label = labels_[function];
  if (!label) {
    label = code_.newLabel();
    dueFunctions_.push_back(function);
  }
  return label;
}

ir::FunctionId Linker::takeFunction() {
  if (dueFunctions_.empty())
    return {};
  const ir::FunctionId function = dueFunctions_.back();
  dueFunctions_.pop_back();
  return function;
}

Label Linker::textOf(const std::string& text) {
  Label& label = texts_[text];
  if (!label) {
    label = code_.here();
    code_.appendText(text);
  }
  return label;
}

Label Linker::frameOf(ir::SiteId id) {
  if (!id)
    return {};
  if (frames_[id])
    return frames_[id];
  const ir::Site& site = module_[id];
  const Label caller = frameOf(site.inlinedAt);
  if (!site.span.file || module_[site.function].isLibrary)
    return caller;

  const Label function = textOf(module_[site.function].name);
  const Label file = textOf(options_.sources[site.span.file].path);
  frames_[id] = code_.here();
  code_.append(function, file, options_.sources.position(site.span), caller);
  return frames_[id];
}

/// The elements of a pair or a vector are left to `fill`.
Value Linker::allocate(const ir::Constant& constant, const Word* code, Value tuple) {
  const size_t size = constant.elements.size();
  switch (constant.kind) {
  case Kind::Float:
    return abi::ingot_box_float(constant.asFloat());
  case Kind::Bignum:
    return abi::ingot_parse_number(runtime::makeString(constant.bytes), 16);
  case Kind::String:
    return runtime::makeString(constant.bytes);
  case Kind::Text:
    return runtime::decodeText(constant.bytes);
  case Kind::Bytevector:
    return runtime::makeBytevector(constant.bytes);
  case Kind::Pair:
    return runtime::prepend(abi::kAbsent, abi::kAbsent);
  case Kind::Vector:
    return abi::ingot_vector_new(static_cast<int64_t>(size), abi::kAbsent);
  case Kind::Internal:
    if (constant.scalar >= kFirstKeptIndex)
      return keptValue(constant.scalar);
    return options_.liveValues.as<abi::Vector>()->items()[constant.scalar];
  default: {
    const Word* routine = code + code_.positionOf(labels_[constant.function()]);
    auto* closure = gc::allocate<Closure>(headerOf(constant.function(), 0));
    *closure = {closure->header, ingot_enter_routine, reinterpret_cast<const Routine*>(routine),
                tuple};
    return Value::pointer(closure, Closure::kTag);
  }
  }
}

void Linker::fill(Value object, const ir::Constant& constant, const Value* objects) {
  Value* slot = constant.kind == Kind::Pair ? &object.as<abi::Pair>()->car
                                            : object.as<abi::Vector>()->items();
  for (const ValueId element : constant.elements) {
    const std::optional<Value> immediate = asImmediate(element);
    gc::store(*slot++, immediate ? *immediate : objects[indices_[element]]);
  }
}

Value Linker::finish(Word index) {
  // Code must not move, so it is not in the heap. Spare items of the same size make the collector
  // feel its weight, and so free it in good time.
  const std::span<const Word> words = code_.finish();
  const size_t length = constants_.size() + (words.size_bytes() / abi::kWordSize);
  auto* objects = gc::allocate<abi::Tuple>(Header::sized(Kind::Tuple, Format::Values, length));
  std::fill_n(objects->items(), length, abi::kAbsent);
  // The first of them holds the objects whose addresses are in the code.
  objects->items()[constants_.size()] = fixedObjects_;
  const Value tuple = Value::pointer(objects, abi::Tuple::kTag);

  auto* code = static_cast<Word*>(std::malloc(words.size_bytes()));
  if (code == nullptr)
    runtime::runOutOfMemory();
  std::ranges::copy(words, code);
  gc::addFinalizer(tuple, std::free, code);

  for (size_t i = 0; i < constants_.size(); ++i)
    gc::store(objects->items()[i], allocate(*module_.asConstant(constants_[i]), code, tuple));
  for (size_t i = 0; i < constants_.size(); ++i)
    fill(objects->items()[i], *module_.asConstant(constants_[i]), objects->items());
  gc::addFinalizer(
      tuple, [](void* shapes) { delete static_cast<LinkedShapes*>(shapes); }, shapes_.release());
  return objects->items()[index];
}

} // namespace ingot::eval
