// What a frontend writes IR with: the builder's instructions, and the constants, checks and
// structured control that are the same in every language. Each language derives its own from it.
#pragma once

#include "frontend/ir/builder.h"

#include <functional>

namespace ingot::ir {

inline constexpr KindSet kPresent = KindSet::all() - Kind::Absent;

class Code : public Builder {
public:
  using Builder::Builder;

  ValueId parameter(size_t index) const { return module().parametersOf(function())[index]; }
  ValueId boolean(bool truth) const { return module().boolean(truth); }
  ValueId fixnum(int64_t number) const { return module().fixnum(number); }
  ValueId string(std::string_view bytes) const { return module().string(std::string(bytes)); }
  ValueId symbol(std::string_view text) const { return module().symbol(std::string(text)); }

  // Types.

  bool isKnownToBe(ValueId value, KindSet kinds) const { return module()[value].type.is(kinds); }
  /// As `check`, but adds nothing if the value is sure to pass.
  ValueId expect(ValueId value, KindSet kinds, std::string message);
  /// As `narrow`, but adds nothing if the kinds are known already.
  ValueId assume(ValueId value, KindSet kinds);

  // Data.

  ValueId cons(ValueId car, ValueId cdr) { return make(module().pairLayout(), {car, cdr}); }
  ValueId car(ValueId pair) { return load(module().carField(), pair); }
  ValueId cdr(ValueId pair) { return load(module().cdrField(), pair); }
  /// A boolean: whether they are the same word.
  ValueId same(ValueId left, ValueId right);
  /// Of a fixnum that is not the largest.
  ValueId successor(ValueId index);

  // Control. The function for an arm appends its code, and may end its block.

  void when(ValueId condition, const std::function<void()>& arm);
  /// The arm receives the value, narrowed.
  void whenIs(ValueId value, const Type& test, const std::function<void(ValueId)>& arm);

  using Arm = std::function<ValueId()>;
  /// Either both arms give a value or neither does. `label` names the block where they meet.
  ValueId choose(ValueId condition, const Arm& whenTrue, const Arm& whenFalse,
                 std::string label = "chosen");
  using Case = std::function<ValueId(ValueId)>;
  /// Each arm receives the value, narrowed. One that the value's type rules out is left out.
  ValueId match(ValueId value, const Type& test, const Case& whenSo, const Case& otherwise);

  /// Starts a loop with these variables. It ends wherever the code does not `repeat`.
  class Loop {
  public:
    Loop(Code& code, const std::vector<ValueId>& initial);

    ValueId operator[](size_t index) const { return code_.module()[header_].parameters[index]; }
    void repeat(const ValueList& next) const { code_.jump(header_, next); }

  private:
    Code& code_;
    BlockId header_;
  };
  /// Runs the body for each fixnum from `from` up to but not including `to`.
  void forRange(ValueId from, ValueId to, const std::function<void(ValueId)>& body);

  /// Returns, unless the block has ended.
  void finishWith(ValueId result);
};

} // namespace ingot::ir
