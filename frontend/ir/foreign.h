// Calls of C functions. The first operand of such a call is a constant string that gives the
// function's name, its result and its parameters:
//
//   %y = call_c_for_float "ldexp f64 f64 i32", %x, %exponent
//
// The frontend has checked that each argument suits its parameter.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::ir {

struct CType {
  enum class Sort : uint8_t {
    Void,     ///< As a result, it gives 0.
    Signed,   ///< An exact integer.
    Unsigned, ///< Likewise.
    Floating, ///< A float.
    Bytes,    ///< For a parameter only: the contents of a bytevector, or null for false.
  };

  Sort sort = Sort::Void;
  unsigned bits = 0;

  Representation representation() const {
    return sort == Sort::Floating ? Representation::Float : Representation::Tagged;
  }
};

struct CSignature {
  std::string name;
  CType result;
  std::vector<CType> parameters;

  static bool isValid(std::string_view text);
  static CSignature parse(std::string_view text);
  std::string text() const;
};

/// Each target has at least so many registers for the arguments of C.
inline constexpr size_t kFewestGeneralRegisters = 6;
inline constexpr size_t kFewestFloatingRegisters = 8;

bool isForeignCall(const Instruction& instruction);
CSignature signatureOf(const Module& module, const Instruction& call);

/// Whether the text is made of the letters, digits and underscores of ASCII.
bool isCName(std::string_view text);
/// Whether it has only those, spaces, and the marks that a function's declaration needs.
bool isCDeclaration(std::string_view text);

/// Whether it is an AddressInC or a DefineInC.
bool isAddressOfFunction(const Instruction& instruction);
/// The name of the function in such an instruction, or in a call.
std::string cNameOf(const Module& module, const Instruction& instruction);

} // namespace ingot::ir
