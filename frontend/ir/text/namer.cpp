#include "frontend/ir/text/namer.h"

#include "frontend/ir/text/spelling.h"

#include <charconv>
#include <functional>
#include <utility>

namespace ingot::ir {
namespace {

/// In quotes, if it would otherwise be read as something else.
std::string spell(std::string_view name) {
  const bool isPlain = std::ranges::all_of(name, spelling::isInWord) &&
                       spelling::withoutNumber(name).size() == name.size();
  return isPlain ? std::string(name) : quoted(name);
}

std::string spellLayout(const Layout& layout) {
  const bool isReserved = spelling::followsType(layout.name) ||
                          (spelling::namesTuple(layout.name) && layout.kind != Kind::Tuple);
  return isReserved ? quoted(layout.name) : spell(layout.name);
}

std::string floatText(double number) {
  std::array<char, 32> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

/// A group has its one name, unless its fixnums have a range.
std::vector<std::string> namesOfKinds(KindSet kinds, Range range) {
  std::vector<std::string> names;
  for (const auto [name, group] : spelling::kKindGroups) {
    if (kinds.contains(group) && (range == Range() || !group.contains(Kind::Fixnum))) {
      names.emplace_back(name);
      kinds = kinds - group;
    }
  }
  for (const Kind kind : kAllKinds) {
    if (!kinds.contains(kind))
      continue;
    names.emplace_back(nameOf(kind));
    if (kind == Kind::Fixnum && range != Range())
      names.back() += " " + std::to_string(range.low) + ".." + std::to_string(range.high);
  }
  return names;
}

} // namespace

std::string quoted(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "\"";
  for (const unsigned char byte : bytes) {
    if (byte < ' ' || byte == '"' || byte == '\\')
      text += {'\\', kDigits[byte / 16], kDigits[byte % 16]};
    else
      text += static_cast<char>(byte);
  }
  return text + '"';
}

template <typename Key>
const std::string& Namer::Names<Key>::of(Key id, const std::string& wanted) {
  const auto [entry, isNew] = given.try_emplace(id);
  if (isNew) {
    const uint32_t earlier = uses[wanted]++;
    if (wanted.empty())
      entry->second = std::to_string(earlier);
    else
      entry->second = earlier == 0 ? wanted : wanted + "." + std::to_string(earlier);
  }
  return entry->second;
}

template <typename Key>
const std::string& Namer::mention(Names<Key>& names, Key id, const std::string& wanted) {
  if (!names.given.contains(id))
    mentioned_.emplace_back(id);
  return names.of(id, wanted);
}

Namer::Namer(const Module& module) : module_(module) {
  for (const LayoutId layout : module.layouts.ids()) {
    for (const FieldId field : module[layout].fields)
      owners_[field] = owners_[field] ? owners_[field] : layout;
  }
  // The reader knows these names without a declaration.
  layouts_.of(module.pairLayout(), module[module.pairLayout()].name);
  for (const FieldId field : module[module.pairLayout()].fields)
    fields_.of(field, module[field].name);

  // A function may be printed before the one whose values it uses.
  for (const FunctionId function : module.liveFunctions()) {
    functions_.of(function, spell(module[function].name));
    values_.uses = {};
    for (const BlockId block : module[function].blocks) {
      for (const ValueId value : module[block].parameters)
        values_.of(value, spell(module[value].name));
      for (const ValueId value : module[block].instructions) {
        if (module[value].hasResult())
          values_.of(value, spell(module[value].name));
      }
    }
  }
}

void Namer::enter(FunctionId function) {
  current_ = function;
  blocks_.uses = {};
}

std::string Namer::of(FunctionId id) {
  return "@" + mention(functions_, id, spell(module_[id].name));
}

std::string Namer::of(BlockId id) {
  return "^" + blocks_.of(id, spell(module_[id].name));
}

std::string Namer::of(ValueId id) {
  if (const Constant* constant = module_.asConstant(id))
    return ofConstant(id, *constant);
  if (!module_[id].hasResult())
    return std::string(nameOf(Kind::Unspecified));
  const std::string name = "%" + values_.of(id, spell(module_[id].name));
  return module_.ownerOf(id) == current_ ? name : name + of(module_.ownerOf(id));
}

std::string Namer::of(GlobalId id) {
  return "$" + mention(globals_, id, spell(module_[id].name));
}

std::string Namer::of(LayoutId id) {
  if (id == module_.pairLayout() && !std::exchange(isPairMentioned_, true))
    mentioned_.emplace_back(id);
  return mention(layouts_, id, spellLayout(module_[id]));
}

std::string Namer::of(FieldId id) {
  of(owners_[id]);
  return fields_.of(id, spell(module_[id].name));
}

/// A class has the name of its instances' layout.
std::string Namer::of(ClassId id) {
  mention(classes_, id, {});
  return of(module_[id].layout);
}

std::string Namer::of(LocalId id) {
  return mention(locals_, id, spell(module_[id].name));
}

std::string Namer::of(SiteId id) {
  return "!" + mention(sites_, id, {});
}

std::string Namer::listOf(std::span<const ValueId> values) {
  return joined(values, ", ", [&](ValueId id) { return of(id); });
}

std::string Namer::ofConstant(ValueId id, const Constant& constant) {
  std::string kind(nameOf(constant.kind));
  switch (constant.kind) {
  case Kind::Fixnum:
    return std::to_string(constant.scalar);
  case Kind::Bignum:
    return constant.asInteger() < 0 ? "-0x" + constant.bytes.substr(1) : "0x" + constant.bytes;
  case Kind::Float:
    return floatText(constant.asFloat());
  case Kind::Char:
    return kind + "(" + std::to_string(constant.scalar) + ")";
  case Kind::String:
    return quoted(constant.bytes);
  case Kind::Symbol:
    return "#" + quoted(constant.bytes);
  case Kind::Text:
  case Kind::Bytevector:
    return constants_.of(id, kind + quoted(constant.bytes));
  case Kind::Pair:
  case Kind::Vector:
    return "&" + mention(constants_, id, {});
  case Kind::Function:
  case Kind::Method:
    return of(constant.function());
  case Kind::Class:
    return kind + " " + of(constant.klass());
  default:
    return kind;
  }
}

std::string Namer::of(Origin origin) {
  const std::string kind = std::string(nameOf(origin.kind)) + " ";
  if (origin.kind == Kind::Bignum)
    return kind + spelling::wordFor(origin.index, spelling::kBignumSizes);
  if (origin.kind == Kind::Class)
    return kind + of(ClassId{origin.index});
  if (kCallables.contains(origin.kind))
    return kind + of(FunctionId{origin.index});
  return kind + of(LayoutId{origin.index});
}

std::string Namer::of(const Type& type) {
  if (type.isNone())
    return "none";

  const KindSet whole = type.wholeKinds();
  const KindSet ranged = type.range() == Range() ? KindSet() : Kind::Fixnum;
  const KindSet missing = (KindSet::all() - whole) | ranged;
  std::vector<std::string> parts;
  if (missing.size() < whole.size()) {
    const std::vector<std::string> names = namesOfKinds(missing, {});
    const std::string list = joined(names, ", ", std::identity());
    parts = namesOfKinds(ranged, type.range());
    if (names.empty())
      return "any";
    parts.insert(parts.begin(), "any but " + (names.size() == 1 ? list : "(" + list + ")"));
  } else {
    parts = namesOfKinds(whole, type.range());
  }

  // Removed functions are declared after the others, and so get later IDs when they are read.
  std::vector<Origin> origins(type.origins().begin(), type.origins().end());
  std::ranges::sort(origins, {}, [&](Origin origin) {
    const bool isFunction = (kCallables - Kind::Class).contains(origin.kind);
    const bool isRemoved = isFunction && module_[FunctionId{origin.index}].isRemoved();
    return std::tuple(origin.kind, isRemoved, origin.index);
  });
  for (const Origin origin : origins) {
    if (!whole.contains(origin.kind))
      parts.push_back(of(origin));
  }
  return joined(parts, " | ", std::identity());
}

std::string Namer::annotation(const Type& type, Representation representation) {
  std::string text = type.contains(Type::any()) ? "" : ": " + of(type);
  if (representation != Representation::Tagged)
    text += " as " + spelling::wordFor(representation, spelling::kRepresentations);
  return text;
}

} // namespace ingot::ir
