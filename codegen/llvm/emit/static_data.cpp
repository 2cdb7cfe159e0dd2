#include "codegen/llvm/emit/static_data.h"

#include "codegen/analysis/queries.h"
#include "codegen/llvm/emit/names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ingot::backend {

using abi::Format;
using abi::Header;
using abi::Value;

namespace {

/// Enough of a constant's bytes to recognise it by.
std::string abbreviate(std::string_view bytes) {
  constexpr size_t kLongest = 24;
  std::string start(bytes.substr(0, kLongest));
  std::ranges::replace_if(start, std::not_fn(llvm::isAlnum), '_');
  return start;
}

} // namespace

llvm::GlobalVariable* addData(llvm::Module& output, llvm::Constant* contents,
                              const std::string& name) {
  auto* variable = new llvm::GlobalVariable(output, contents->getType(), /*isConstant=*/true,
                                            llvm::GlobalValue::PrivateLinkage, contents, name);
  variable->setAlignment(llvm::Align(abi::kWordSize));
  return variable;
}

StaticData::StaticData(const ir::Module& module, llvm::Module& output, Runtime& runtime,
                       Prototypes& prototypes, Layouts& layouts)
    : module_(module), output_(output), runtime_(runtime), prototypes_(prototypes),
      layouts_(layouts), keys_(module, output), block_(addData(output, word(0), "program.data")) {
  block_->setConstant(false);
}

llvm::Constant* StaticData::word(uint64_t bits) const {
  return llvm::ConstantInt::get(llvm::Type::getInt64Ty(output_.getContext()), bits);
}

llvm::Constant* StaticData::pointer(llvm::GlobalVariable* base, Kind kind,
                                    size_t wordOffset) const {
  abi::Tag tag = kind == Kind::Float ? abi::BoxedFloat::kTag : abi::tagOf(kind);
  llvm::Constant* offset = word((wordOffset * abi::kWordSize) + static_cast<uint64_t>(tag));
  llvm::Type* byte = llvm::Type::getInt8Ty(output_.getContext());
  return llvm::ConstantExpr::getPtrToInt(llvm::ConstantExpr::getGetElementPtr(byte, base, offset),
                                         offset->getType());
}

llvm::GlobalVariable* StaticData::addObject(Header header, llvm::ArrayRef<llvm::Constant*> payload,
                                            const std::string& name) {
  llvm::SmallVector<llvm::Constant*> parts = {word(header.bits)};
  parts.append(payload.begin(), payload.end());
  return addData(output_, llvm::ConstantStruct::getAnon(parts), name);
}

llvm::Constant* StaticData::constant(ir::ValueId value) {
  const ir::Constant& constant = *module_.asConstant(value);
  llvm::LLVMContext& context = output_.getContext();
  switch (module_[value].representation) {
  case ir::Representation::Tagged:
    return tagged(value);
  case ir::Representation::Int:
  case ir::Representation::Word:
    return word(static_cast<uint64_t>(constant.scalar));
  case ir::Representation::Float:
    return llvm::ConstantFP::get(context, llvm::APFloat(constant.asFloat()));
  case ir::Representation::Bool:
    return llvm::ConstantInt::getBool(context, constant.kind == Kind::True);
  case ir::Representation::Either:
    break;
  }
  llvm_unreachable("no constant has this representation");
}

llvm::Constant* StaticData::tagged(ir::ValueId value) {
  ir::ConstantId id = module_[value].constant();
  if (!constants_[id]) {
    const ir::Constant& constant = module_.constants[id];
    llvm::Constant* emitted = keys_.contains(value) ? keys_.valueOf(value) : emit(constant);
    constants_[id] = emitted;
    if (constant.kind == Kind::Symbol)
      symbols_.push_back(emitted);
  }
  return constants_[id];
}

llvm::Constant* StaticData::emit(const ir::Constant& constant) {
  switch (constant.kind) {
  case Kind::Char:
    return word(Value::character(static_cast<char32_t>(constant.scalar)).bits);
  case Kind::Fixnum:
    return word(Value::fixnum(constant.scalar).bits);
  case Kind::Bignum:
    return emitBignum(constant.asInteger());
  case Kind::Float:
    return emitFloat(constant.asFloat());
  case Kind::String:
  case Kind::Bytevector:
  case Kind::Symbol:
    return emitBytes(constant);
  case Kind::Text:
    return emitText(constant);
  case Kind::Pair:
  case Kind::Vector:
    return reserveInBlock(constant);
  case Kind::Function:
  case Kind::Method:
    return closure(constant.function());
  case Kind::Class:
    return klass(constant.klass());
  default:
    assert(kSingletons.contains(constant.kind));
    return word(Value::immediate(constant.kind).bits);
  }
}

llvm::Constant* StaticData::emitBignum(Int128 number) {
  const Int128 magnitude = number < 0 ? -number : number;
  const int64_t size = magnitude > UINT64_MAX ? 2 : 1;
  const std::array payload = {word(number < 0 ? -size : size), word(magnitude),
                              word(magnitude >> 64)};
  return pointer(addObject(abi::Bignum::headerFor(2), payload, "bignum"), Kind::Bignum);
}

llvm::Constant* StaticData::emitFloat(double number) {
  if (const std::optional<Value> value = Value::selfTagged(number))
    return word(value->bits);
  llvm::Constant* payload = llvm::ConstantFP::get(output_.getContext(), llvm::APFloat(number));
  return pointer(addObject(abi::BoxedFloat::kHeader, payload, "boxed.float"), Kind::Float);
}

llvm::Constant* StaticData::emitBytes(const ir::Constant& constant) {
  Header header = Header::sized(constant.kind, Format::Bytes, constant.bytes.size());
  llvm::Constant* payload =
      llvm::ConstantDataArray::getString(output_.getContext(), constant.bytes, /*AddNull=*/false);
  llvm::GlobalVariable* object =
      addObject(header, payload, symbolName(nameOf(constant.kind), abbreviate(constant.bytes)));
  object->setConstant(constant.kind != Kind::Bytevector);
  return pointer(object, constant.kind);
}

llvm::Constant* StaticData::emitText(const ir::Constant& constant) {
  std::vector<llvm::UTF32> codePoints(constant.bytes.size());
  const auto* source = reinterpret_cast<const llvm::UTF8*>(constant.bytes.data());
  llvm::UTF32* end = codePoints.data();
  llvm::ConvertUTF8toUTF32(&source, source + constant.bytes.size(), &end, end + codePoints.size(),
                           llvm::lenientConversion);
  codePoints.resize(end - codePoints.data());

  Header header = Header::sized(Kind::Text, Format::CodePoints, codePoints.size());
  llvm::GlobalVariable* object = addObject(
      header, llvm::ConstantDataArray::get(output_.getContext(), codePoints), "text.literal");
  object->setConstant(false);
  return pointer(object, Kind::Text);
}

llvm::Constant* StaticData::reserveInBlock(const ir::Constant& constant) {
  llvm::Constant* value = pointer(block_, constant.kind, blockWords_);
  blockObjects_.push_back(&constant);
  blockWords_ += constant.elements.size() + (constant.kind == Kind::Vector ? 1 : 0);
  return value;
}

llvm::Constant* StaticData::closure(ir::FunctionId id) {
  llvm::Constant*& value = closures_[id];
  if (!value) {
    const ir::Function& function = module_[id];
    Header header = Header::shaped(function.kind, layouts_.shapeOf(id), 1, abi::Closure::kRawMask);
    llvm::Constant* code = prototypes_.entryOf(id);
    value = pointer(addObject(header, code, symbolName("closure", function.name)), function.kind);
  }
  return value;
}

llvm::Constant* StaticData::methodTable(const ir::Class& klass, const std::string& name) {
  std::vector<llvm::Constant*> items;
  for (auto [symbol, method] : klass.methods) {
    items.push_back(tagged(symbol));
    items.push_back(closure(method));
  }
  Header header = Header::sized(Kind::Tuple, Format::Values, items.size());
  return pointer(addObject(header, items, symbolName("methods", name)), Kind::Tuple);
}

llvm::Constant* StaticData::klass(ir::ClassId id) {
  if (classes_[id])
    return classes_[id];
  const ir::Class& klass = module_[id];
  const std::string& name = module_.asConstant(klass.printedForm)->bytes;
  bool isSealed = static_cast<bool>(klass.constructor);

  // In the order of abi::Class.
  std::array<llvm::Constant*, abi::Class::kSlots> slots = {
      isSealed ? prototypes_.entryOf(klass.constructor) : runtime_.construct(),
      tagged(klass.printedForm),
      tagged(klass.printedInstance),
      methodTable(klass, name),
      klass.initializer ? closure(klass.initializer) : word(abi::kAbsent.bits),
      word(Value::fixnum(klass.fieldHint).bits),
      word(Value::fixnum(isSealed ? layouts_.shapeOf(klass.layout) : 0).bits),
  };
  Header header = Header::shaped(Kind::Class, 0, abi::Class::kSlots, abi::Closure::kRawMask);
  llvm::GlobalVariable* object = addObject(header, slots, symbolName("class", name));
  object->setConstant(false);
  return classes_[id] = pointer(object, Kind::Class);
}

llvm::GlobalVariable* StaticData::global(ir::GlobalId id) {
  llvm::GlobalVariable*& variable = globals_[id];
  if (variable)
    return variable;
  const ir::Global& global = module_[id];
  bool isTagged = global.representation == ir::Representation::Tagged;
  llvm::Type* type = machineType(output_.getContext(), global.representation);
  variable =
      addData(output_, isTagged ? word(abi::kAbsent.bits) : llvm::Constant::getNullValue(type),
              symbolName("global", global.name));
  variable->setConstant(false);
  variable->setLinkage(llvm::GlobalValue::InternalLinkage);
  if (isTagged && analysis::mayBeInHeap(global.type))
    roots_.push_back(variable);
  return variable;
}

StaticData::Summary StaticData::finish() {
  std::vector<llvm::Constant*> words;
  // The list grows as elements that are pairs or vectors get their places.
  for (size_t done = 0; done < blockObjects_.size();) {
    const ir::Constant& object = *blockObjects_[done++];
    if (object.kind == Kind::Vector)
      words.push_back(
          word(Header::sized(object.kind, Format::Values, object.elements.size()).bits));
    for (ir::ValueId element : object.elements)
      words.push_back(tagged(element));
  }
  auto* type = llvm::ArrayType::get(llvm::Type::getInt64Ty(output_.getContext()), words.size());
  block_->replaceInitializer(llvm::ConstantArray::get(type, words));
  return {block_, blockWords_, std::move(roots_), std::move(symbols_)};
}

} // namespace ingot::backend
