// Gives the global things that a program or a piece names their places in its module. Each is added
// when it is first asked for, so what is never named is never lowered.
//
// A function that cannot be redefined is a constant. Any other has a global that holds its *body*,
// and its value is a closure that passes every call on to the body of that moment.
#pragma once

#include "frontend/ir/builder.h"
#include "frontend/sl/reach.h"

#include <unordered_map>

namespace ingot::sl {

class Linker {
public:
  /// `program` has the functions that exist from the start. For a piece it is empty.
  Linker(ir::Module& module, const FrontendContext& context, const Library& library,
         const Script& program, const Reach& reach);

  ir::Module& module() const { return module_; }
  const Sources& sources() const { return context_.sources; }
  const Library& library() const { return library_; }
  const Reach& reach() const { return reach_; }

  /// The closure of a named function's own code.
  ir::ValueId closureOf(const Function& function);
  /// What a global name means as a value, and what to call for it at this moment.
  ir::ValueId valueOf(ir::Builder& code, std::string_view name);
  ir::ValueId bodyOf(ir::Builder& code, std::string_view name);
  /// Whether the name can mean nothing but its builtin.
  bool isFixedBuiltin(std::string_view name) const;
  /// Replaces the bodies of the functions that the script defines.
  void define(ir::Builder& code, const Script& script);

  /// A variable that the program and all pieces share. It starts as NULL.
  ir::GlobalId state(std::string_view name);
  /// An integer or a decimal, from its digits.
  ir::ValueId number(ir::Builder& code, const std::string& text);
  /// Each place that makes objects has a class of its own, so it can get a layout of its own.
  ir::ValueId newObject(ir::Builder& code, size_t fieldCount);

  /// A function that has been asked for and needs its code, or null. Each comes once.
  const Function* takePending();
  ir::FunctionId functionOf(const Function& function) const { return functions_.at(&function); }
  /// Ends the initializer that sets the globals. Nothing can be asked for afterwards.
  void finish();

private:
  struct Link {
    /// Set unless the function can be redefined.
    ir::ValueId constant;
    ir::GlobalId value;
    ir::GlobalId body;
  };

  const Link& linkOf(std::string_view name);
  ir::ValueId firstBodyOf(std::string_view name);
  ir::ValueId addUndefined(const std::string& name);
  ir::ValueId addForwarder(const std::string& name, ir::GlobalId body);
  ir::GlobalId addShared(std::string name, ir::Sharing sharing);
  /// Whether neither the running program nor an earlier piece has set it.
  bool isNew(ir::GlobalId global) const;

  ir::Module& module_;
  const FrontendContext& context_;
  const Library& library_;
  const Script& program_;
  const Reach& reach_;

  ir::Builder prelude_;
  std::unordered_map<const Function*, ir::FunctionId> functions_;
  std::vector<const Function*> pending_;
  std::unordered_map<std::string_view, Link> links_;
  std::unordered_map<std::string, ir::GlobalId> states_;
  std::unordered_map<std::string, ir::GlobalId> numbers_;
};

/// The IR's description of any function of the source.
ir::Function describe(const Function& function);

} // namespace ingot::sl
