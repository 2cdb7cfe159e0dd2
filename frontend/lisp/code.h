// A builder for the small Lisps: structured control, pairs, strings and 32-bit integers.
#pragma once

#include "frontend/ir/builder.h"

#include <functional>

namespace ingot::lisp {

using ir::Primitive;
using ir::ValueId;
using Values = std::vector<ValueId>;

inline constexpr KindSet kPresent = KindSet::all() - Kind::Absent;

class Code : public ir::Builder {
public:
  using ir::Builder::Builder;

  ValueId parameter(size_t index) const { return module().parametersOf(function())[index]; }
  ValueId nil() const { return module().singleton(Kind::EmptyList); }
  ValueId unspecified() const { return module().singleton(Kind::Unspecified); }
  ValueId boolean(bool truth) const { return module().boolean(truth); }
  ValueId integer(int64_t number) const { return module().fixnum(number); }
  ValueId string(std::string_view bytes) const { return module().string(std::string(bytes)); }

  // Control. The function for an arm appends its code, and may end its block.

  void when(ValueId condition, const std::function<void()>& arm);
  /// The arm receives the value, narrowed.
  void whenIs(ValueId value, const ir::Type& test, const std::function<void(ValueId)>& arm);
  ValueId choose(ValueId condition, const std::function<ValueId()>& whenTrue,
                 const std::function<ValueId()>& whenFalse);
  /// Returns, unless the block has ended.
  void finishWith(ValueId result);

  /// Starts a loop with these variables. It ends wherever the code does not `repeat`.
  class Loop {
  public:
    Loop(Code& code, const Values& initial);

    ValueId operator[](size_t index) const { return code_.module()[header_].parameters[index]; }
    void repeat(Values next) const { code_.jump(header_, std::move(next)); }

  private:
    Code& code_;
    ir::BlockId header_;
  };

  struct Folded {
    ValueId state;
    /// The first cdr that is not a pair.
    ValueId end;
  };
  /// Runs through a chain of pairs. `step` takes the state and a car, and gives the next state.
  Folded fold(ValueId pairs, ValueId initial,
              const std::function<ValueId(ValueId state, ValueId item)>& step);
  /// Likewise without a state, and gives the end.
  ValueId forEach(ValueId pairs, const std::function<void(ValueId item)>& step);

  // Data.

  ValueId cons(ValueId car, ValueId cdr) { return make(module().pairLayout(), {car, cdr}); }
  ValueId car(ValueId pair) { return load(module().carField(), pair); }
  ValueId cdr(ValueId pair) { return load(module().cdrField(), pair); }
  /// Pairs have no identity and never change, so as much of the list as can be is a constant.
  ValueId list(std::span<const ValueId> items);

  ValueId same(ValueId left, ValueId right);
  ValueId negate(ValueId boolean) { return is(boolean, Kind::False); }
  ValueId concatenate(const Values& strings);
  void print(std::string_view text);

  /// Fails with "WHO: expected an integer" unless it is one.
  ValueId expectInteger(std::string_view who, ValueId value);
  /// Folds at least one operand from the left with an Int32 primitive, and with every check.
  ValueId calculate(std::string_view who, Primitive operation, std::span<const ValueId> operands);
};

} // namespace ingot::lisp
