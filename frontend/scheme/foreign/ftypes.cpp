// Both targets lay out a struct alike: each scalar is aligned to its own size.
#include "frontend/scheme/foreign/ftypes.h"

#include "frontend/scheme/expand/body.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace ingot::scheme {
namespace {

constexpr ir::CType signedType(unsigned bits) {
  return {ir::CType::Sort::Signed, bits};
}

constexpr ir::CType unsignedType(unsigned bits) {
  return {ir::CType::Sort::Unsigned, bits};
}

constexpr auto kBaseTypes = std::to_array<BaseType>({
    {"void", "void", Meaning::Nothing, {}},
    {"short", "short", Meaning::Integer, signedType(16)},
    {"int", "int", Meaning::Integer, signedType(32)},
    {"long", "long", Meaning::Integer, signedType(64)},
    {"long-long", "long long", Meaning::Integer, signedType(64)},
    {"ptrdiff_t ssize_t iptr", "ptrdiff_t", Meaning::Integer, signedType(64)},
    {"unsigned-short", "unsigned short", Meaning::Integer, unsignedType(16)},
    {"unsigned unsigned-int", "unsigned", Meaning::Integer, unsignedType(32)},
    {"unsigned-long", "unsigned long", Meaning::Integer, unsignedType(64)},
    {"unsigned-long-long", "unsigned long long", Meaning::Integer, unsignedType(64)},
    {"size_t", "size_t", Meaning::Integer, unsignedType(64)},
    {"integer-8 int8 int8_t", "int8_t", Meaning::Integer, signedType(8)},
    {"integer-16 int16 int16_t", "int16_t", Meaning::Integer, signedType(16)},
    {"integer-32 int32 int32_t", "int32_t", Meaning::Integer, signedType(32)},
    {"integer-64 int64 int64_t", "int64_t", Meaning::Integer, signedType(64)},
    {"unsigned-8 uint8 uint8_t", "uint8_t", Meaning::Integer, unsignedType(8)},
    {"unsigned-16 uint16 uint16_t", "uint16_t", Meaning::Integer, unsignedType(16)},
    {"unsigned-32 uint32 uint32_t", "uint32_t", Meaning::Integer, unsignedType(32)},
    {"unsigned-64 uint64 uint64_t", "uint64_t", Meaning::Integer, unsignedType(64)},
    {"uptr", "uintptr_t", Meaning::Integer, unsignedType(64)},
    {"void* pointer", "void *", Meaning::Integer, unsignedType(64)},
    {"float single-float", "float", Meaning::Real, {ir::CType::Sort::Floating, 32}},
    {"double double-float", "double", Meaning::Real, {ir::CType::Sort::Floating, 64}},
    {"boolean", "int", Meaning::Truth, signedType(32)},
    {"stdbool", "bool", Meaning::Truth, unsignedType(8)},
    {"char", "char", Meaning::Character, unsignedType(8)},
    {"wchar_t wchar", "wchar_t", Meaning::Character, unsignedType(32)},
    {"string utf-8", "char *", Meaning::String, {ir::CType::Sort::Bytes, 64}},
    {"bytevector u8*", "unsigned char *", Meaning::Bytevector, {ir::CType::Sort::Bytes, 64}},
});

constexpr size_t kLargestFtype = size_t{1} << 47;

/// What the name of an ftype means.
class FtypeName final : public Macro {
public:
  FtypeName(const Expander& expander, const Ftype* named) : Macro(expander), type(named) {}

  const Ftype* type;
};

size_t alignedTo(size_t alignment, size_t size) {
  return (size + alignment - 1) / alignment * alignment;
}

/// Keeps an identity short, however much it stands for.
std::string digestOf(const std::string& layout) {
  return '#' + std::to_string(std::hash<std::string>()(layout));
}

void makeScalar(Ftype& type) {
  type.size = type.machine().bits / 8;
  type.alignment = std::max<size_t>(type.size, 1);
  type.scalars = {{0, type.size, type.means(Meaning::Real)}};
}

void addScalars(Ftype& whole, const Ftype& part, size_t offset) {
  for (const Ftype::Scalar& scalar : part.scalars)
    whole.scalars.insert({offset + scalar.offset, scalar.size, scalar.isFloat});
}

class FtypeParser {
public:
  explicit FtypeParser(Expander& expander) : expander_(expander) {}

  /// Any type that has a name, even one that is incomplete.
  const Ftype& lookUp(const Syntax* name) {
    if (name->identifier() == nullptr)
      rejectUnknown(name);
    const std::optional<Resolution> found = expander_.environment.resolve(name);
    if (const auto* defined = found ? macroAs<FtypeName>(found->binding) : nullptr) {
      expander_.region->keep(defined->region);
      return *defined->type;
    }
    const BaseType* base = findBaseType(name->identifier()->name);
    if (base == nullptr)
      rejectUnknown(name);
    return ftypeOf(expander_, *base, name->identifier()->name);
  }

  /// What a pointer can refer to.
  const Ftype& parseTarget(const Syntax* syntax, bool isPacked) {
    if (!syntax->isPair())
      return lookUpInMemory(syntax);
    const Limits::Nesting nesting(expander_.limits, syntax->span);
    const SyntaxList parts = itemsOf(syntax);
    if (syntax->startsWith("struct") || syntax->startsWith("union"))
      return parseAggregate(parts, isPacked);
    if (syntax->startsWith("*") && parts.size() == 2)
      return pointerTo(parseTarget(parts[1], isPacked));
    if (syntax->startsWith("array") && parts.size() == 3)
      return parseArray(parts[1], parseObject(parts[2], isPacked));
    if (syntax->startsWith("function") && parts.size() >= 3)
      return parseFunction(syntax, parts);
    if ((syntax->startsWith("packed") || syntax->startsWith("unpacked")) && parts.size() == 2)
      return parseTarget(parts[1], syntax->startsWith("packed"));
    if (syntax->startsWith("bits") || syntax->startsWith("endian"))
      reject(syntax->span, inQuotes(describe(parts[0])) + " is not supported in an ftype");
    reject(syntax->span, "an ftype is a name, (* ftype), (struct (name ftype) ...), "
                         "(union (name ftype) ...), (array length ftype), (packed ftype) or "
                         "(function (type ...) type)");
  }

  const Ftype& parseComplete(const Syntax* syntax, bool isPacked) {
    const Ftype& type = parseTarget(syntax, isPacked);
    if (type.sort == Ftype::Sort::Incomplete)
      reject(syntax->span, inQuotes(type.name) + " is not complete here, so it needs a pointer");
    return type;
  }

  Passed parsePassed(const Syntax* syntax) {
    if (syntax->startsWith("*") && syntax->length == 2)
      return {&pointerTo(parseTarget(syntax->cdr()->car(), false)), false, syntax->span};
    if (syntax->startsWith("&") && syntax->length == 2) {
      const Ftype& type = parseObject(syntax->cdr()->car(), false);
      if (type.sort == Ftype::Sort::Array || type.size == 0)
        reject(syntax->span, "C cannot pass an array or an empty struct by value");
      return {&type, true, syntax->span};
    }
    const Ftype& type = lookUp(syntax);
    if (!type.isScalar())
      reject(syntax->span, inQuotes(type.name) + " must be passed as (* " + type.name +
                               "), by address, or as (& " + type.name + "), by value");
    return {&type, false, syntax->span};
  }

private:
  [[noreturn]] static void rejectUnknown(const Syntax* name) {
    reject(name->span,
           "unknown C type " + inQuotes(describe(name)) +
               "; the usual ones are int, long, double, boolean, string, bytevector and pointer");
  }

  const Ftype& lookUpInMemory(const Syntax* name) {
    const Ftype& type = lookUp(name);
    if (type.base != nullptr && !type.base->canBeInMemory())
      reject(name->span, inQuotes(type.name) + " cannot be in C's memory; an address is void*");
    return type;
  }

  const Ftype& add(Ftype type, Span span) {
    if (type.size > kLargestFtype)
      reject(span, "this ftype is larger than any memory");
    if (type.size > Ftype::kLargestInRegisters)
      type.scalars.clear();
    return *expander_.region->add(std::move(type));
  }

  const Ftype& parseObject(const Syntax* syntax, bool isPacked) {
    const Ftype& type = parseComplete(syntax, isPacked);
    if (type.sort == Ftype::Sort::Function)
      reject(syntax->span, "a function needs a pointer here");
    return type;
  }

  const Ftype& pointerTo(const Ftype& target) {
    const bool isComplete = target.sort != Ftype::Sort::Incomplete;
    Ftype pointer = {.sort = Ftype::Sort::Pointer,
                     .name = "pointer",
                     .identity = '*' + digestOf(isComplete ? target.identity : target.name),
                     .target = &target};
    makeScalar(pointer);
    return add(std::move(pointer), {});
  }

  const Ftype& parseAggregate(const SyntaxList& parts, bool isPacked) {
    Ftype whole = {.sort = Ftype::Sort::Aggregate,
                   .name = describe(parts[0]),
                   .isUnion = parts[0]->isNamed("union")};
    std::set<std::string_view> names;
    std::string layout;
    for (const Syntax* field : parts | std::views::drop(1)) {
      if (field->length != 2 || field->car()->identifier() == nullptr)
        reject(field->span, "a field is written (name ftype)");
      const std::string_view name = field->car()->identifier()->name;
      if (name != "_" && !names.insert(name).second)
        reject(field->car()->span, "there is already a field " + inQuotes(name));

      const Ftype& part = parseObject(field->cdr()->car(), isPacked);
      const size_t alignment = isPacked ? 1 : part.alignment;
      const size_t offset = whole.isUnion ? 0 : alignedTo(alignment, whole.size);
      whole.fields.push_back({std::string(name), offset, &part});
      whole.size = std::min(std::max(whole.size, offset + part.size), kLargestFtype + 1);
      whole.alignment = std::max(whole.alignment, alignment);
      addScalars(whole, part, offset);
      layout += std::string(name) + ' ' + std::to_string(offset) + part.identity;
    }
    whole.size = alignedTo(whole.alignment, whole.size);
    whole.identity = whole.name + digestOf(layout + std::to_string(whole.size));
    return add(std::move(whole), parts[0]->span);
  }

  const Ftype& parseArray(const Syntax* count, const Ftype& item) {
    const std::string digits = describe(count);
    size_t length = 0;
    if (count->atom(reader::DatumKind::Number) == nullptr ||
        std::from_chars(digits.data(), &digits.back() + 1, length) !=
            std::from_chars_result{&digits.back() + 1, {}})
      reject(count->span, "the length of an array must be a whole number, written out");
    if (length > kLargestFtype / std::max<size_t>(item.size, 1))
      reject(count->span, "this ftype is larger than any memory");

    Ftype array = {.sort = Ftype::Sort::Array,
                   .name = "array",
                   .identity = "array" + digestOf(digits + item.identity),
                   .size = length * item.size,
                   .alignment = item.alignment,
                   .target = &item,
                   .length = length};
    for (size_t offset = 0; offset < std::min(array.size, Ftype::kLargestInRegisters);
         offset += item.size)
      addScalars(array, item, offset);
    return add(std::move(array), count->span);
  }

  const Ftype& parseFunction(const Syntax* syntax, const SyntaxList& parts) {
    checkConventions(SyntaxSpan(parts).subspan(1, parts.size() - 3));
    Ftype function = {.sort = Ftype::Sort::Function,
                      .name = "function",
                      .prototype = parsePrototype(expander_, parts.end()[-2], parts.back())};
    std::string layout = function.prototype.result.type->identity;
    for (const Passed& parameter : function.prototype.parameters)
      layout += (parameter.isByValue ? '&' : ' ') + parameter.type->identity;
    function.identity = function.name + digestOf(layout);
    return add(std::move(function), syntax->span);
  }

  Expander& expander_;
};

} // namespace

std::vector<std::string_view> BaseType::names() const {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(spellings, ' '))
    words.emplace_back(word.begin(), word.end());
  return words;
}

bool BaseType::canBeInMemory() const {
  return meaning != Meaning::Nothing && machine.sort != ir::CType::Sort::Bytes;
}

std::span<const BaseType> baseTypes() {
  return kBaseTypes;
}

const BaseType* findBaseType(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kBaseTypes, [&](const BaseType& type) { return std::ranges::count(type.names(), name) > 0; });
  return found != kBaseTypes.end() ? found : nullptr;
}

ir::CType Ftype::machine() const {
  return base != nullptr ? base->machine : unsignedType(64);
}

const Ftype* Ftype::firstPart() const {
  if (sort == Sort::Array)
    return target;
  return fields.empty() || isUnion ? nullptr : fields.front().type;
}

const Ftype& ftypeOf(Expander& expander, const BaseType& base, std::string_view name) {
  // Types that differ only in name are one.
  const auto* first = std::ranges::find_if(kBaseTypes, [&](const BaseType& other) {
    return other.meaning == base.meaning && other.machine.sort == base.machine.sort &&
           other.machine.bits == base.machine.bits;
  });
  Ftype type = {.sort = Ftype::Sort::Base,
                .name = std::string(name),
                .identity = std::string(first->names().front()),
                .base = &base};
  makeScalar(type);
  return *expander.region->add(std::move(type));
}

const Ftype& ftypeNamed(Expander& expander, const Syntax* name) {
  if (name->identifier() == nullptr)
    reject(name->span, "an ftype must be named here; 'define-ftype' gives it a name");
  return FtypeParser(expander).parseComplete(name, false);
}

void checkConventions(SyntaxSpan words) {
  for (const Syntax* word : words) {
    if (!word->isNamed("__cdecl") && !word->isNamed("__collect_safe") &&
        !word->isNamed("__varargs") && !word->startsWith("__varargs_after") &&
        describe(word) != "#f")
      reject(word->span, inQuotes(describe(word)) + " is not a calling convention");
  }
}

Prototype parsePrototype(Expander& expander, const Syntax* parameters, const Syntax* result) {
  if (!parameters->isList())
    reject(parameters->span, "the types of the parameters must be a list");
  FtypeParser parser(expander);
  Prototype prototype = {.result = parser.parsePassed(result)};
  for (const Syntax* parameter : itemsOf(parameters)) {
    prototype.parameters.push_back(parser.parsePassed(parameter));
    if (prototype.parameters.back().type->means(Meaning::Nothing))
      reject(parameter->span, "a parameter cannot be 'void'; a function that has none takes ()");
  }
  return prototype;
}

/// `(define-ftype name ftype)`, or `(define-ftype (name ftype) ...)` for types that point to each
/// other.
void scanDefineFtype(Body& body, const Use& use) {
  Expander& expander = body.expander;
  std::vector<SyntaxList> definitions;
  if (use[0]->isPair()) {
    for (const Syntax* definition : use.operands)
      definitions.push_back(use.list(definition, 2, 2));
  } else if (use.operands.size() == 2) {
    definitions.push_back(use.operands);
  } else {
    use.malformed(use.operands.back());
  }

  std::vector<Ftype*> types;
  for (const SyntaxList& definition : definitions) {
    const std::string name(use.identifier(definition[0])->name);
    types.push_back(expander.region->add(Ftype{.name = name}));
    const Macro* keyword = expander.add(std::make_shared<FtypeName>(expander, types.back()));
    body.declareKeyword(use, definition[0], keyword);
  }
  for (size_t i = 0; i < types.size(); ++i) {
    const std::string name = types[i]->name;
    *types[i] = FtypeParser(expander).parseComplete(definitions[i][1], false);
    types[i]->name = name;
    // A name for a name is the same type.
    if (definitions[i][1]->isPair())
      types[i]->identity = name + digestOf(types[i]->identity);
  }
}

} // namespace ingot::scheme
