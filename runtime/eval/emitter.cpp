#include "runtime/eval/emitter.h"

#include <algorithm>
#include <utility>

namespace ingot::eval {
namespace {

using abi::Header;
using abi::Tag;
using handlers::Test;
using ir::ValueId;

/// A larger frame is entered the slow way, which touches each of its pages in turn.
constexpr size_t kLargestPlainFrame = 4096;
constexpr uint64_t kKindMask = uint64_t{0xff} << Header::kKindShift;
constexpr uint64_t kShapeMask = ~uint64_t{0} << Header::kShapeShift;

Word wordOf(Kind singleton) {
  return static_cast<Word>(Value::immediate(singleton).bits);
}

/// A bit for each tag, if the tag alone tells whether a value is of these kinds.
std::optional<Word> tagsOf(KindSet kinds) {
  Word tags = 0;
  for (const KindSet group :
       {KindSet(Kind::Fixnum), KindSet(Kind::Pair), KindSet(Kind::Vector), kCallables}) {
    if (kinds.contains(group)) {
      tags |= 1U << static_cast<unsigned>(abi::tagOf(group.first()));
      kinds = kinds - group;
    }
  }
  return kinds.isEmpty() ? std::optional(tags) : std::nullopt;
}

} // namespace

Emitter::Emitter(const Unit& unit, ir::FunctionId function)
    : unit_(unit), function_(function), scope_(unit.scopes.of(function)),
      registerCount_(unit.registers.allocate(function)), sites_(unit.code.newLabel()) {
  Assembler& code = unit.code;
  code.bind(unit.linker.labelOf(function));
  frameSize_ = code.here();
  code.append(Word{});
  plainCount_ = code.here();
  code.append(Routine::kNoPlainCount, unit.module[function].arity, sites_);
  siteCount_ = code.here();
  code.append(Word{}, Word{unit.module[function].isLibrary ? 0U : 1U});
  if (!scope_.captures.empty())
    unpackClosure();
}

void Emitter::unpackClosure() {
  closureIndex_ = registerCount_;
  registerCount_ += 1 + scope_.captures.size();
  emit(handlers::unpackClosure, unit_.linker.indexOfStandIn(function_),
       Result{registerAt(closureIndex_)});
}

void Emitter::finish() {
  Assembler& code = unit_.code;
  // Place, Self and the registers, in an even number of words.
  const size_t words = 2 + std::max<size_t>(registerCount_ + mostScratch_, abi::kRegisterArguments);
  const size_t frameWords = words + (words % 2);
  const size_t frameSize = frameWords * abi::kWordSize;
  code.overwrite(frameSize_, frameSize);
  const ir::Arity& arity = unit_.module[function_].arity;
  if (arity.surplus != ir::Surplus::Listed && arity.fixed() <= abi::kRegisterArguments &&
      frameSize <= kLargestPlainFrame)
    code.overwrite(plainCount_, arity.fixed());

  for (const auto& [access, cache] : caches_)
    code.appendSpace(cache, sizeof(abi::MemberCache));
  appendSites(frameWords);
}

void Emitter::appendSites(uint32_t frameWords) {
  Assembler& code = unit_.code;
  abi::FrameMapWriter writer;
  const std::vector<uint32_t> maps = live_.writeMaps(code, frameWords, writer);
  const size_t firstMap = code.size();
  for (const Word word : writer.contents())
    code.append(word);

  // These are appended to the code too, and so must come before the table.
  std::vector<Label> frames;
  frames.reserve(places_.size());
  for (const auto [place, site] : places_)
    frames.push_back(unit_.linker.frameOf(site));

  code.bind(sites_);
  code.overwrite(siteCount_, places_.size());
  for (size_t i = 0; i < places_.size(); ++i)
    code.append(places_[i].first, frames[i], code.at(firstMap + maps[i]));
}

void Emitter::begin(Handler handler) {
  live_.begin(unit_.code.size());
  unit_.code.append(handler);
}

void Emitter::beginAt(ir::SiteId site, Handler handler, LiveRegisters::Wait wait) {
  begin(handler);
  places_.emplace_back(unit_.code.here(), site);
  live_.ask(wait);
}

void Emitter::appendOperand(Register operand) {
  live_.read(operand);
  unit_.code.append(operand);
}

void Emitter::appendOperand(Result result) {
  live_.write(result.to);
  unit_.code.append(result.to);
}

void Emitter::appendOperand(Label label) {
  if (label)
    live_.mention(label);
  unit_.code.append(label);
}

std::optional<Register> Emitter::registerOf(ValueId root) const {
  if (root == scope_.self)
    return scope_.captures.empty() ? Register::Self : registerAt(closureIndex_);
  if (unit_.module.ownerOf(root) == function_)
    return unit_.registers.of(root);
  if (const auto capture = scope_.captureIndices.find(root); capture != scope_.captureIndices.end())
    return registerAt(closureIndex_ + 1 + capture->second);
  return std::nullopt;
}

Register Emitter::newScratch() {
  mostScratch_ = std::max(mostScratch_, scratchCount_ + 1);
  return registerAt(registerCount_ + scratchCount_++);
}

Register Emitter::use(ValueId value) {
  if (const std::optional<Register> own = registerOf(unit_.scopes.rootOf(value)))
    return *own;
  const Register scratch = newScratch();
  move(value, scratch);
  return scratch;
}

std::vector<Register> Emitter::useAll(std::span<const ValueId> values) {
  std::vector<Register> registers;
  registers.reserve(values.size());
  for (const ValueId value : values)
    registers.push_back(use(value));
  return registers;
}

void Emitter::move(ValueId value, Register to) {
  const ValueId root = unit_.scopes.rootOf(value);
  if (const std::optional<Register> from = registerOf(root)) {
    if (*from != to)
      emit(handlers::move, *from, Result{to});
  } else if (const std::optional<Value> immediate = unit_.linker.asImmediate(root)) {
    emit(handlers::immediate, *immediate, Result{to});
  } else {
    emit(handlers::constant, unit_.linker.indexOf(root), Result{to});
  }
}

void Emitter::pass(std::span<const ValueId> arguments, ir::BlockId target) {
  struct Move {
    Register from;
    Register to;
  };
  std::vector<Move> moves;
  std::vector<std::pair<ValueId, Register>> loads;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ValueId parameter = unit_.module[target].parameters[i];
    const Register to = unit_.registers.of(parameter);
    const std::optional<Register> from = registerOf(unit_.scopes.rootOf(arguments[i]));
    if (unit_.scopes.useCount(parameter) == 0 || from == to)
      continue;
    if (from)
      moves.push_back({*from, to});
    else
      loads.emplace_back(arguments[i], to);
  }

  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](Move candidate) {
      return std::ranges::find(moves, candidate.to, &Move::from) == moves.end();
    });
    if (ready != moves.end()) {
      emit(handlers::move, ready->from, Result{ready->to});
      moves.erase(ready);
    } else { // Only cycles are left.
      const Register saved = newScratch();
      emit(handlers::move, std::exchange(moves.front().from, saved), Result{saved});
    }
  }
  for (const auto [value, to] : loads)
    move(value, to);
}

void Emitter::branch(Register subject, const ir::Type& test, bool jumpsIf, Label target) {
  const std::span<const ir::Origin> origins = test.origins();
  const KindSet kinds = test.wholeKinds();
  if (origins.empty()) {
    branchOnKinds(subject, kinds, jumpsIf, target);
    return;
  }

  const Label next = unit_.code.newLabel();
  const Label whenPassed = jumpsIf ? target : next;
  if (!kinds.isEmpty())
    branchOnKinds(subject, kinds, true, whenPassed);
  for (const ir::Origin origin : origins.first(origins.size() - 1))
    branchOnOrigin(subject, origin, true, whenPassed);
  branchOnOrigin(subject, origins.back(), jumpsIf, target);
  unit_.code.bind(next);
}

void Emitter::branchOnKinds(Register subject, KindSet kinds, bool jumpsIf, Label target) {
  if (const KindSet others = KindSet::all() - kinds; others.size() < kinds.size()) {
    kinds = others;
    jumpsIf = !jumpsIf;
  }

  if (const std::optional<Word> tags = tagsOf(kinds)) {
    emit(handlers::branch(Test::Tags, jumpsIf), subject, *tags, target);
    return;
  }
  const Kind first = kinds.first();
  const Tag tag = abi::tagOf(first);
  if (kSingletons.contains(kinds) && kinds.size() <= 2) {
    const Kind second = kinds.size() == 1 ? first : (kinds - first).first();
    emit(handlers::branch(Test::Words, jumpsIf), subject, wordOf(first), wordOf(second), target);
  } else if (kinds.size() == 1 && (tag == Tag::Object || tag == Tag::Callable)) {
    emit(handlers::branch(Test::Header, jumpsIf), subject, static_cast<Word>(tag), kKindMask,
         Header::shaped(first, 0, 0).bits & kKindMask, target);
  } else {
    emit(handlers::branch(Test::Kinds, jumpsIf), subject, kinds, target);
  }
}

void Emitter::branchOnOrigin(Register subject, ir::Origin origin, bool jumpsIf, Label target) {
  const bool isFunction = kCallables.contains(origin.kind);
  const uint64_t mask = isFunction ? kKindMask | kShapeMask : ~uint64_t{0};
  const Header header = isFunction ? unit_.linker.headerOf(ir::FunctionId{origin.index}, 0)
                                   : unit_.linker.headerOf(ir::LayoutId{origin.index});
  emit(handlers::branch(Test::Header, jumpsIf), subject, static_cast<Word>(abi::tagOf(origin.kind)),
       mask, header.bits & mask, target);
}

Label Emitter::cacheOf(ValueId access) {
  Label& cache = caches_[access];
  if (!cache)
    cache = unit_.code.newLabel();
  return cache;
}

} // namespace ingot::eval
