// Writing pairs, vectors, boxes and records of any depth, with labels where they are needed.
//
// Every walk has an explicit stack, and nothing allocates in the heap until the text is complete,
// so objects stay where they are and their addresses identify them.

#include "runtime/languages/scheme/writer.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/control.h"
#include "runtime/io/port.h"
#include "runtime/languages/scheme/atoms.h"
#include "runtime/languages/scheme/number_vectors.h"
#include "runtime/languages/scheme/r6rs_atoms.h"
#include "runtime/languages/scheme/record_fields.h"
#include "runtime/numbers/decimal_digits.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/item_reader.h"

#include <array>
#include <bit>
#include <ranges>
#include <span>
#include <unordered_map>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Tag;
using abi::Value;

bool isCompound(Value datum) {
  return datum.tag() == Tag::Pair || datum.tag() == Tag::Vector || isBox(datum) ||
         (recordFields != nullptr && recordFields->describes(datum));
}

/// A pair's car and cdr, a box's contents, a record's fields, or a vector's items unless they are
/// raw numbers. They are good until the next call.
std::span<const Value> partsOf(Value compound) {
  if (compound.tag() == Tag::Pair)
    return {&compound.as<abi::Pair>()->car, 2};
  if (isBox(compound))
    return {&compound.as<Box>()->contents, 1};
  if (compound.tag() != Tag::Vector)
    return recordFields->partsOf(compound);
  if (holdsRawNumbers(compound))
    return {};
  return {compound.as<abi::Vector>()->items(), compound.as<abi::Vector>()->length()};
}

/// Walks the datum as a tree, in time like that of writing it, and with no table. If there is a
/// cycle, the walk goes down a path that repeats, which Brent's method notices. It may also give
/// up after some steps, and then the answer is true.
bool mayHaveCycle(Value datum, size_t steps) {
  struct Visit {
    Value compound;
    /// Its ancestor at the last depth that was a power of two.
    Value mark;
    size_t depth;
  };
  static constinit thread_local gc::Scratch<Visit> pending;

  pending.truncate(0);
  pending.push({datum, abi::kFalse, 1});
  for (; !pending.isEmpty(); --steps) {
    const auto [compound, mark, depth] = pending.pop();
    if (compound == mark || steps == 0)
      return true;
    for (const Value part : partsOf(compound) | std::views::reverse) {
      if (isCompound(part))
        pending.push({part, std::has_single_bit(depth) ? compound : mark, depth + 1});
    }
  }
  return false;
}

/// The objects that need a label, and the number of each that has been written.
using Labels = std::unordered_map<uint64_t, size_t>;
constexpr size_t kUnnumbered = SIZE_MAX;

/// Searches depth first for the objects that are met again: anywhere, or only within themselves.
Labels findRepeats(Value datum, bool anywhere) {
  struct Visit {
    Value compound;
    /// Null on the way in, and on the way out the object's entry in `isActive`.
    size_t* activity;
  };
  static constinit thread_local gc::Scratch<Visit> pending;
  Labels isActive;
  Labels labels;

  for (pending.push({datum, nullptr}); !pending.isEmpty();) {
    const auto [compound, activity] = pending.pop();
    if (activity != nullptr) {
      *activity = 0;
      continue;
    }
    const auto [entry, isNew] = isActive.try_emplace(compound.bits, 1);
    if (!isNew) {
      if (anywhere || entry->second != 0)
        labels[compound.bits] = kUnnumbered;
      continue;
    }
    pending.push({compound, &entry->second});
    for (const Value part : partsOf(compound) | std::views::reverse) {
      if (isCompound(part))
        pending.push({part, nullptr});
    }
  }
  return labels;
}

/// A function like `appendAtom`.
using Notation = void (*)(std::string& out, Value atom, bool escapes);

/// Gives the text of a datum in pieces.
class Writer {
public:
  /// It looks no further than `horizon` objects before it starts to use tables.
  Writer(Value datum, Style style, Notation notation, size_t horizon)
      : notation_(notation), escapes_(style != Style::Display) {
    if (isCompound(datum) && style != Style::WriteSimple &&
        (style == Style::WriteShared || mayHaveCycle(datum, horizon)))
      labels_ = findRepeats(datum, style == Style::WriteShared);
    open.truncate(0);
    start(datum);
  }

  bool isDone() const { return open.isEmpty(); }

  /// Ends with the first item that makes it longer than `limit`.
  std::string nextPiece(size_t limit) {
    while (!isDone() && out_.size() <= limit)
      step();
    return std::exchange(out_, {});
  }

private:
  /// What has been opened. For a list or a box, `rest` is what is left to write.
  struct Sequence {
    enum class Of : uint8_t { List, Vector, Box, Record };
    Value rest;
    size_t written;
    Of of;
  };
  static inline constinit thread_local gc::Scratch<Sequence> open;

  /// Gives whether the label stands for the whole object.
  bool writeLabel(Value compound) {
    const auto label = labels_.find(compound.bits);
    if (label == labels_.end())
      return false;
    const bool isDefined = label->second != kUnnumbered;
    if (!isDefined)
      label->second = labelCount_++;
    out_ += '#';
    appendInteger(out_, static_cast<int64_t>(label->second));
    out_ += isDefined ? '#' : '=';
    return isDefined;
  }

  void start(Value datum) {
    if (!isCompound(datum))
      return notation_(out_, datum, escapes_);
    if (writeLabel(datum))
      return;
    if (isNumberVector(datum))
      return appendNumberVector(out_, *datum.as<Box>());
    open.push(isBox(datum) ? openBox(*datum.as<Box>()) : openSequence(datum));
  }

  Sequence openSequence(Value datum) {
    if (datum.tag() == Tag::Object)
      return {datum, 0, Sequence::Of::Record};
    const bool isVector = datum.tag() == Tag::Vector;
    out_ += isVector ? "#(" : "(";
    return {datum, 0, isVector ? Sequence::Of::Vector : Sequence::Of::List};
  }

  Sequence openBox(const Box& box) {
    constexpr std::array kOpenings = {"#&", "#vfx(", "#vfl("};
    out_ += kOpenings[static_cast<size_t>(box.sort())];
    const bool isPlain = box.sort() == Box::Sort::Plain;
    return {box.contents, 0, isPlain ? Sequence::Of::Box : Sequence::Of::Vector};
  }

  void step() {
    auto& [rest, written, of] = open.back();
    if (of == Sequence::Of::Box)
      return start(open.pop().rest);
    if (of == Sequence::Of::Record) {
      if (const Value part = recordFields->writeUpToPart(out_, rest, written); part != abi::kAbsent)
        return start(part);
      open.pop();
      return;
    }
    const bool isVector = of == Sequence::Of::Vector;
    if (isVector ? written == ItemReader(rest).size() : rest == abi::kEmptyList) {
      out_ += ')';
      open.pop();
      return;
    }
    const size_t index = written++;
    if (index != 0)
      out_ += ' ';
    if (isVector) {
      start(ItemReader(rest)[index]);
    } else if (rest.tag() == Tag::Pair && (index == 0 || !labels_.contains(rest.bits))) {
      const abi::Pair pair = *rest.as<abi::Pair>();
      rest = pair.cdr;
      start(pair.car);
    } else {
      out_ += ". ";
      start(std::exchange(rest, abi::kEmptyList));
    }
  }

  std::string out_;
  Labels labels_;
  size_t labelCount_ = 0;
  Notation notation_;
  bool escapes_;
};

/// Stops at a failure, and leaves that in the stream.
void writeInPieces(OutputStream& stream, Value datum, Style style, Notation notation) {
  constexpr size_t kPieceSize = 4096;
  Writer writer(datum, style, notation, SIZE_MAX);
  bool isWritten = true;
  do
    isWritten = stream.tryToWrite(writer.nextPiece(kPieceSize));
  while (isWritten && !writer.isDone());
}

/// Writing to a port in memory allocates, and writing to any may let another thread collect. So
/// that has to wait for the end. Until then the bytes are outside the heap, and may be no more than
/// the heap could hold as a text.
Value formatAtOnce(Value datum, Style style, Notation notation) {
  Writer writer(datum, style, notation, SIZE_MAX);
  const std::string bytes = writer.nextPiece(gc::maxHeapSize() / sizeof(char32_t));
  if (!writer.isDone())
    runOutOfMemory();
  return makeBytevector(bytes);
}

void writeDatum(Value value, Value datum, Style style, Notation notation = appendAtom) {
  const PortTurn turn(value);
  Port& port = *value.as<Port>();
  if (datum.isFixnum())
    return port.write(DecimalDigits(datum.asFixnum()).view());
  if (style == Style::Display && abi::kindOf(datum) == Kind::Char)
    return writeCharacter(port, datum.asCharacter());
  if (port.output == nullptr || hasThreads())
    return port.write(abi::bytesOf(formatAtOnce(datum, style, notation)));
  writeInPieces(*port.output, datum, style, notation);
  port.output->raiseAnyFailure();
}

} // namespace

std::string formatDatum(Value datum, Style style, size_t limit) {
  Writer writer(datum, style, appendAtom, limit);
  const std::string text = writer.nextPiece(limit);
  return writer.isDone() ? text : text + " ...";
}

extern "C" {

void ingot_port_display(Value port, Value datum) {
  if (abi::isObject(datum, Kind::Text))
    abi::ingot_port_write_text(port, datum, 0, abi::ingot_text_length(datum));
  else
    writeDatum(port, datum, Style::Display);
}

void ingot_port_write(Value port, Value datum) {
  writeDatum(port, datum, Style::Write);
}

void ingot_port_write_shared(Value port, Value datum) {
  writeDatum(port, datum, Style::WriteShared);
}

void ingot_port_write_simple(Value port, Value datum) {
  writeDatum(port, datum, Style::WriteSimple);
}

void ingot_port_print(Value port, Value datum, bool escapes, bool labelsAll,
                      bool showsUniqueNames) {
  const Notation notation = showsUniqueNames ? appendR6rsAtom : appendR6rsAtomPrettily;
  if (escapes)
    writeDatum(port, datum, labelsAll ? Style::WriteShared : Style::Write, notation);
  else if (abi::isObject(datum, Kind::Text))
    abi::ingot_port_write_text(port, datum, 0, abi::ingot_text_length(datum));
  else
    writeDatum(port, datum, Style::Display, notation);
}

bool ingot_has_cycle(Value datum) {
  return isCompound(datum) && mayHaveCycle(datum, SIZE_MAX);
}

} // extern "C"
} // namespace ingot::runtime
