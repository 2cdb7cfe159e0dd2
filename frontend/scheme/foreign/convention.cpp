// From the System V ABI for AMD64 (3.2.3) and the Procedure Call Standard for AArch64 (6.8). No
// ftype is aligned to more than a word, which spares most of their cases.
#include "frontend/scheme/foreign/convention.h"

#include "frontend/ir/c_frame.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

constexpr size_t kWordBytes = 8;

/// A part of a value that has a register to itself.
struct RegisterPart {
  size_t offset;
  size_t size;
  bool isFloating;
};

using RegisterParts = std::vector<RegisterPart>;

/// None for an object of more than two words.
RegisterParts cutIntoWords(const Ftype& type) {
  RegisterParts parts;
  for (size_t offset = 0; offset < type.size && type.size <= 2 * kWordBytes; offset += kWordBytes)
    parts.push_back({offset, std::min(kWordBytes, type.size - offset), false});
  return parts;
}

/// A word that holds only floats goes in a floating register.
RegisterParts cutForX86(const Ftype& type) {
  const auto isMisaligned = [](Ftype::Scalar scalar) { return scalar.offset % scalar.size != 0; };
  if (std::ranges::any_of(type.scalars, isMisaligned))
    return {};
  RegisterParts parts = cutIntoWords(type);
  for (RegisterPart& part : parts) {
    part.isFloating = std::ranges::all_of(type.scalars, [&](Ftype::Scalar scalar) {
      return scalar.isFloat || scalar.offset / kWordBytes != part.offset / kWordBytes;
    });
  }
  return parts;
}

/// Up to four floats of one size go in a floating register each.
RegisterParts cutForAArch64(const Ftype& type) {
  constexpr size_t kMostFloats = 4;
  RegisterParts parts;
  for (const Ftype::Scalar& scalar : type.scalars) {
    if (!scalar.isFloat || scalar.size * type.scalars.size() != type.size)
      return cutIntoWords(type);
    parts.push_back({scalar.offset, scalar.size, true});
  }
  return parts.empty() || parts.size() > kMostFloats ? cutIntoWords(type) : parts;
}

/// Hands out the registers and the stack, in order.
class Placer {
public:
  explicit Placer(bool isAArch64)
      : isAArch64_(isAArch64), generalCount_(isAArch64 ? 8 : ir::kFewestGeneralRegisters) {}

  size_t stackSize() const { return stackSize_; }

  /// It comes before the parameters.
  Passage placeResult(const Ftype& type) {
    const RegisterParts parts = cut(type);
    if (!parts.empty() || type.size == 0)
      return Placer(isAArch64_).inRegisters(parts);
    if (isAArch64_)
      return {{{0, kWordBytes, offsetof(ir::CFrame, resultAddress)}}, true};
    return placeAddress();
  }

  Passage placeParameter(const Ftype& type) {
    const RegisterParts parts = cut(type);
    if (!parts.empty())
      return place(parts, type.size);
    return isAArch64_ ? placeAddress() : onStack(type.size);
  }

private:
  RegisterParts cut(const Ftype& type) const {
    if (type.size == 0)
      return {};
    return isAArch64_ ? cutForAArch64(type) : cutForX86(type);
  }

  Passage placeAddress() { return {place({{0, kWordBytes, false}}, kWordBytes).pieces, true}; }

  /// A value is wholly in registers, or wholly on the stack.
  Passage place(const RegisterParts& parts, size_t size) {
    const size_t floats = std::ranges::count_if(parts, &RegisterPart::isFloating);
    if (usedFloating_ + floats <= ir::kFewestFloatingRegisters &&
        usedGeneral_ + parts.size() - floats <= generalCount_)
      return inRegisters(parts);
    // AArch64 does not give the registers that were too few to a later argument.
    if (isAArch64_ && floats > 0)
      usedFloating_ = ir::kFewestFloatingRegisters;
    else if (isAArch64_)
      usedGeneral_ = generalCount_;
    return onStack(size);
  }

  Passage inRegisters(const RegisterParts& parts) {
    Passage passage;
    for (const RegisterPart& part : parts) {
      const size_t place = part.isFloating
                               ? offsetof(ir::CFrame, floating) + (kWordBytes * usedFloating_++)
                               : offsetof(ir::CFrame, general) + (kWordBytes * usedGeneral_++);
      passage.pieces.push_back({part.offset, part.size, place});
    }
    return passage;
  }

  Passage onStack(size_t size) {
    const size_t place = sizeof(ir::CFrame) + stackSize_;
    stackSize_ += inWholeWords(size);
    return {{{0, size, place}}};
  }

  bool isAArch64_;
  size_t generalCount_;
  size_t usedGeneral_ = 0;
  size_t usedFloating_ = 0;
  size_t stackSize_ = 0;
};

} // namespace

Passages findPassages(const Prototype& prototype, std::string_view architecture) {
  Placer placer(architecture == "aarch64");
  Passages passages = {.result = placer.placeResult(*prototype.result.type)};
  for (const Passed& parameter : prototype.parameters)
    passages.parameters.push_back(placer.placeParameter(*parameter.type));
  passages.stackSize = placer.stackSize();
  return passages;
}

size_t inWholeWords(size_t size) {
  return (size + kWordBytes - 1) / kWordBytes * kWordBytes;
}

} // namespace ingot::scheme
