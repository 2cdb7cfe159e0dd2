#include "frontend/scheme/syntax.h"

#include "frontend/reader/item_types.h"
#include "frontend/support/encoding.h"

#include "frontend/reader/scheme_lexer.h"
#include "frontend/scheme/missing/language_line.h"

#include <unistr.h>

#include <array>
#include <ranges>
#include <utility>

namespace ingot::scheme {
namespace {

using reader::Datum;
using reader::DatumId;
using reader::DatumKind;

constexpr size_t kDescriptionLength = 72;

std::string describeAtom(const Datum& atom) {
  switch (atom.kind) {
  case DatumKind::Boolean:
    return atom.scalar != 0 ? "#t" : "#f";
  case DatumKind::Character: {
    if (isEscapedByte(atom.scalar))
      return {'#', '\\', unescapeByte(atom.scalar)};
    std::array<uint8_t, 4> bytes{};
    int count = u8_uctomb(bytes.data(), atom.scalar, bytes.size());
    return "#\\" + std::string(bytes.begin(), bytes.begin() + count);
  }
  case DatumKind::String:
    return '"' + atom.text + '"';
  case DatumKind::Bytevector:
    return atom.kept ? "#<object>"
                     : "#" + std::string(reader::kItemTypes[atom.scalar].tag) + "(...)";
  default:
    return atom.text;
  }
}

void describe(const Syntax* syntax, std::string& text) {
  if (const Identifier* identifier = syntax->identifier()) {
    text += identifier->name;
  } else if (syntax->atom() != nullptr) {
    text += describeAtom(*syntax->atom());
  } else if (syntax->isVector()) {
    text += '#';
    describe(syntax->vectorItems(), text);
  } else if (syntax->isCycle()) {
    text += "...";
  } else {
    text += '(';
    for (; syntax->isPair() && text.size() < kDescriptionLength; syntax = syntax->cdr()) {
      describe(syntax->car(), text);
      text += syntax->cdr()->isNull() ? "" : " ";
    }
    if (syntax->isPair()) {
      text += "...";
    } else if (!syntax->isNull()) {
      text += ". ";
      describe(syntax, text);
    }
    text += ')';
  }
}

} // namespace

Identifier* Syntax::identifier() const {
  const Name* name = std::get_if<Name>(&shape);
  return name != nullptr ? name->identifier : nullptr;
}

const Syntax::Renaming* Syntax::renaming() const {
  const Name* name = std::get_if<Name>(&shape);
  return name != nullptr ? name->renaming : nullptr;
}

Syntax::Atom Syntax::atom() const {
  const Atom* atom = std::get_if<Atom>(&shape);
  return atom != nullptr ? *atom : nullptr;
}

Syntax::Atom Syntax::atom(DatumKind kind) const {
  return atom() != nullptr && atom()->kind == kind ? atom() : nullptr;
}

bool Syntax::isNamed(std::string_view name) const {
  return identifier() != nullptr && identifier()->name == name;
}

SyntaxList itemsOf(const Syntax* list) {
  SyntaxList items;
  items.reserve(list->length);
  for (; list->isPair(); list = list->cdr())
    items.push_back(list->car());
  return items;
}

const Syntax* tailOf(const Syntax* list) {
  while (list->isPair())
    list = list->cdr();
  return list;
}

reader::Data dataOf(const Syntax* syntax) {
  reader::Data data;
  std::unordered_map<const Syntax*, DatumId> ids;
  std::vector<std::pair<const Syntax*, DatumId>> unfilled;
  const auto idOf = [&](const Syntax* part) {
    if (part->isCycle())
      part = std::get<Syntax::Cycle>(part->shape).target;
    if (const Identifier* identifier = part->identifier())
      return data.add({.kind = DatumKind::Symbol, .text = std::string(identifier->name)});
    if (part->atom() != nullptr)
      return data.add(*part->atom());
    DatumId& id = ids[part];
    if (!id)
      unfilled.emplace_back(part, id = data.add({}));
    return id;
  };

  for (idOf(syntax); !unfilled.empty();) {
    const auto [whole, id] = unfilled.back();
    unfilled.pop_back();
    Datum datum = {.kind = whole->isVector() ? DatumKind::Vector : DatumKind::List};
    const Syntax* rest = whole->isVector() ? whole->vectorItems() : whole;
    for (; rest->isPair(); rest = rest->cdr())
      datum.items.push_back(idOf(rest->car()));
    if (!rest->isNull())
      datum.tail = idOf(rest);
    data[id] = std::move(datum);
  }
  return data;
}

std::string describe(const Syntax* syntax) {
  std::string text;
  describe(syntax, text);
  return text;
}

std::string inQuotes(std::string_view text) {
  return "'" + std::string(text) + "'";
}

void reject(Span span, std::string message) {
  throw SyntaxError{{.span = span, .message = std::move(message)}};
}

struct SyntaxArena::Symbol : std::enable_shared_from_this<Symbol> {
  Symbol(std::string_view name, std::shared_ptr<Symbols> symbols)
      : spelling(name), identifier{.name = spelling}, table(std::move(symbols)) {
    table->emplace(spelling, this);
  }
  Symbol(const Symbol&) = delete;
  Symbol& operator=(const Symbol&) = delete;
  ~Symbol() { table->erase(spelling); }

  std::string spelling;
  Identifier identifier;
  std::shared_ptr<Symbols> table;
};

Identifier* SyntaxArena::intern(std::string_view name, Region& user) {
  const auto known = symbols_->find(name);
  const std::shared_ptr<Symbol> symbol = known != symbols_->end()
                                             ? known->second->shared_from_this()
                                             : std::make_shared<Symbol>(name, symbols_);
  user.keepObject(symbol);
  return &symbol->identifier;
}

const Syntax* SyntaxArena::identifier(Identifier* symbol, Span span) {
  return region_->add(Syntax{Syntax::Name{symbol, nullptr}, span});
}

const Syntax* SyntaxArena::alias(const Syntax* original, Mark& mark, Scope home, Span span) {
  const Identifier* renamed = original->identifier();
  const auto [entry, isNew] = mark.aliases.try_emplace(renamed);
  if (isNew)
    entry->second = {.name = renamed->name, .mark = &mark, .generation = renamed->generation + 1};
  const Syntax::Renaming* renaming = region_->add(Syntax::Renaming{original, home});
  return region_->add(Syntax{Syntax::Name{&entry->second, renaming}, span});
}

/// Repeats on the new name each renaming that led to the context.
const Syntax* SyntaxArena::inContextOf(const Syntax* context, std::string_view name) {
  SyntaxList aliases;
  for (const Syntax* step = context; step->renaming() != nullptr; step = step->renaming()->original)
    aliases.push_back(step);
  // The first mark will refer to the symbol, and may outlive the current region.
  if (!aliases.empty())
    intern(name, *aliases.back()->identifier()->mark->region);

  const Syntax* result = identifier(intern(name), context->span);
  for (const Syntax* step : aliases | std::views::reverse)
    result = alias(result, *step->identifier()->mark, step->renaming()->home, context->span);
  return result;
}

const Syntax* SyntaxArena::temporary(std::string_view name, Scope home, Span span) {
  return alias(identifier(intern(name), span), *newMark(), home, span);
}

const Syntax* SyntaxArena::atom(reader::Datum datum) {
  if (datum.kept)
    datum.kept = region_->keepValue(std::move(datum.kept));
  region_->weigh(std::ssize(datum.text));
  const reader::Datum* kept = region_->add(std::move(datum));
  return region_->add(Syntax{kept, kept->span});
}

const Syntax* SyntaxArena::boolean(bool truth) {
  return atom({.kind = DatumKind::Boolean, .scalar = truth});
}

const Syntax* SyntaxArena::number(int64_t value) {
  return atom({.kind = DatumKind::Number, .text = std::to_string(value)});
}

const Syntax* SyntaxArena::cons(const Syntax* car, const Syntax* cdr, Span span) {
  const uint32_t length = cdr->isList() ? cdr->length + 1 : 0;
  return region_->add(Syntax{Syntax::Pair{car, cdr}, span, length});
}

const Syntax* SyntaxArena::list(SyntaxSpan items, Span span, const Syntax* tail) {
  if (tail == nullptr)
    tail = region_->add(Syntax{Syntax::Null{}, span});
  for (size_t i = items.size(); i-- > 0;)
    tail = cons(items[i], tail, span);
  return tail;
}

const Syntax* SyntaxArena::vector(const Syntax* items, Span span) {
  return region_->add(Syntax{Syntax::Vector{items}, span});
}

SyntaxList SyntaxArena::read(const Sources& sources, FileId file, bool foldsCase) {
  reader::TextSource source(sources[file].text);
  skipLanguageLine(sources, file, source);
  reader::SchemeLexer lexer(source, file, foldsCase);
  SyntaxList forms;
  while (true) {
    reader::Data data;
    reader::ReadResult result = reader::readDatum(lexer, data);
    if (result.error)
      reject(result.error->span, std::move(result.error->message));
    if (!result.datum || data[result.datum].isEof())
      return forms;
    forms.push_back(convert(data, result.datum));
  }
}

/// A walk in postorder with its own stack, since a literal may be of any depth.
const Syntax* SyntaxArena::convert(const reader::Data& data, DatumId root, LiveData* live) {
  struct Visit {
    DatumId datum;
    size_t firstPart;
  };
  struct Progress {
    bool isStarted = false;
    const Syntax* result = nullptr;
    Syntax* cycle = nullptr;
  };
  std::vector<Visit> visits;
  SyntaxList parts;
  SideTable<DatumId, Progress> progress;

  auto enter = [&](DatumId datum) {
    Progress& known = progress[datum];
    if (!std::exchange(known.isStarted, true))
      return visits.push_back({datum, parts.size()});
    if (known.result == nullptr && known.cycle == nullptr)
      known.cycle = region_->add(Syntax{Syntax::Cycle{}, data[datum].span});
    parts.push_back(known.result != nullptr ? known.result : known.cycle);
  };

  enter(root);
  while (!visits.empty()) {
    const Visit visit = visits.back();
    const Datum& datum = data[visit.datum];
    const size_t done = parts.size() - visit.firstPart;
    if (done < datum.items.size()) {
      enter(datum.items[done]);
    } else if (done == datum.items.size() && datum.tail) {
      enter(datum.tail);
    } else {
      Progress& known = progress[visit.datum];
      known.result = convertFromParts(datum, SyntaxSpan(parts).last(done));
      if (live != nullptr && datum.kind != DatumKind::Symbol)
        live->emplace(known.result, visit.datum);
      if (known.cycle != nullptr)
        known.cycle->shape = Syntax::Cycle{known.result};
      parts.resize(visit.firstPart);
      parts.push_back(known.result);
      visits.pop_back();
    }
  }
  return parts.back();
}

const Syntax* SyntaxArena::convertFromParts(const Datum& datum, SyntaxSpan parts) {
  switch (datum.kind) {
  case DatumKind::Symbol:
    return identifier(intern(datum.text), datum.span);
  case DatumKind::List:
    return list(parts.first(datum.items.size()), datum.span, datum.tail ? parts.back() : nullptr);
  case DatumKind::Vector:
    return vector(list(parts, datum.span), datum.span);
  default:
    return atom(datum);
  }
}

} // namespace ingot::scheme
