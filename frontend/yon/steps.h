// Lowers the steps of one function, as inference has laid them out.
#pragma once

#include "frontend/yon/builtins.h"
#include "frontend/yon/stack.h"
#include "frontend/yon/unit.h"

namespace ingot::yon {

/// Each function that gives a bool tells whether control goes on after the code that it adds.
class StepLowering {
public:
  StepLowering(Unit& unit, ir::FunctionId function, std::vector<Slot> slots);

  Operations& code() { return code_; }
  Stack& stack() { return stack_; }

  bool lower(std::span<const Step> steps);
  bool callRoutine(const Body& body);

private:
  /// Where the code is, in the terms of a backtrace.
  struct Place {
    ir::Site site;
    std::string_view word;
  };
  void moveTo(const Place& place);

  bool lower(const Step& step);
  ValueId valueOf(const Term& term);
  ValueId valueOf(const Word& word);
  ValueId makeArray(const Array& array);
  void listVocabulary();

  /// The func is none if it is a word's, which needs no value.
  bool apply(const Application& application, ValueId func);
  bool inlineBody(const Application& application);

  bool lowerBuiltin(const Builtin& builtin, const Step& step);
  bool operate(const Builtin& builtin, Inputs in);
  bool choose(ValueId condition, const std::function<bool()>& whenTrue,
              const std::function<bool()>& whenFalse);
  bool repeatTimes(const Step& step, ValueId count, ValueId func);
  bool repeatWhile(const Step& step, ValueId test, ValueId body);
  bool traverse(Action action, const Step& step, ValueId collection, ValueId func);
  ValueId popBool();

  Unit& unit_;
  ir::Module& module_;
  Operations code_;
  Stack stack_;
  Place place_;
  ir::SiteId site_;
};

} // namespace ingot::yon
