#include "frontend/ir/foreign.h"

#include "frontend/ir/primitive.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace ingot::ir {
namespace {

/// One for each sort, in order.
constexpr std::string_view kLetters = "viufp";

std::string spell(CType type) {
  return kLetters[static_cast<size_t>(type.sort)] + std::to_string(type.bits);
}

/// Takes a space and a type from the start of the text.
CType takeType(std::string_view& text) {
  CType type = {.sort = static_cast<CType::Sort>(kLetters.find(text[1]))};
  text.remove_prefix(std::from_chars(text.begin() + 2, text.end(), type.bits).ptr - text.begin());
  return type;
}

bool isInName(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_';
}

} // namespace

bool CSignature::isValid(std::string_view text) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"v0", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "p64"});
  size_t count = 0;
  for (const auto word : std::views::split(text, ' ')) {
    const std::string_view spelled(word.begin(), word.end());
    if (count++ == 0 ? spelled.empty() : std::ranges::count(kTypes, spelled) == 0)
      return false;
  }
  return count >= 2;
}

CSignature CSignature::parse(std::string_view text) {
  CSignature signature = {.name = std::string(text.substr(0, text.find(' ')))};
  text.remove_prefix(signature.name.size());
  signature.result = takeType(text);
  while (!text.empty())
    signature.parameters.push_back(takeType(text));
  return signature;
}

std::string CSignature::text() const {
  std::string text = name + ' ' + spell(result);
  for (const CType parameter : parameters)
    text += ' ' + spell(parameter);
  return text;
}

bool isForeignCall(const Instruction& instruction) {
  return instruction.is(Primitive::CallC) || instruction.is(Primitive::CallCForFloat);
}

CSignature signatureOf(const Module& module, const Instruction& call) {
  return CSignature::parse(module.asConstant(call.operands.front())->bytes);
}

bool isCName(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, isInName);
}

bool isCDeclaration(std::string_view text) {
  constexpr std::string_view kMarks = " *(),";
  return std::ranges::all_of(
      text, [&](char byte) { return isInName(byte) || kMarks.find(byte) != kMarks.npos; });
}

bool isAddressOfFunction(const Instruction& instruction) {
  return instruction.is(Primitive::AddressInC) || instruction.is(Primitive::DefineInC);
}

std::string cNameOf(const Module& module, const Instruction& instruction) {
  const std::string& text = module.asConstant(instruction.operands.front())->bytes;
  return text.substr(0, text.find(' '));
}

} // namespace ingot::ir
