// Makes each dynamic binding of a whole program as cheap as it can be.
//
// Lowering binds every parameter on the trail, and opens a frame around every call. But a function
// reads its own parameters from SSA values, so a binding is needed only if some code that can run
// during it looks the name up. In most functions none is, and dynamic scope then costs nothing.
//
// A needed binding can still do without the trail, if every call that opens a frame for it is
// known. The binding is then a plain store, and those calls save and restore the name:
//
//   %outer = open-frame                 %saved = get_global $n
//   call @f(1)                  =>      call @f(1)
//   close-frame(%outer)                 set_global $n, %saved
#pragma once

#include "frontend/jellyfish/code.h"

namespace ingot::jellyfish {

/// A stretch of code that runs in one frame, or a stand-in for what a call may reach.
struct Activity {
  bool isStandIn = false;
  /// Those that start it.
  std::vector<Id<Activity>> callers;
  /// Those of them that lend it their frame.
  std::vector<Id<Activity>> lenders;
};
using ActivityId = Id<Activity>;

class Activities {
public:
  ActivityId add() { return activities_.add({}); }
  ActivityId addStandIn() { return activities_.add({.isStandIn = true}); }

  void noteLookup(ActivityId activity, std::string_view name);
  /// Takes what `bindVariable` gave. It can go unless the name is looked up during the activity.
  void noteBinding(ActivityId activity, std::string_view name, ValueId instruction);
  /// The activity may bind any name that is quoted, on the trail.
  void noteUnknownBindings(ActivityId activity) { trailUsers_.push_back(activity); }

  /// A call that runs in a frame of its own, between two instructions.
  void noteCall(ActivityId caller, ActivityId callee, ValueId open, ValueId close);
  /// A call that runs in its caller's frame.
  void noteSharing(ActivityId caller, ActivityId callee);

  /// Every activity of the program must have been noted.
  void optimize(Unit& unit);

private:
  struct Binding {
    ActivityId activity;
    ValueId instruction;
  };
  struct Name {
    std::vector<ActivityId> readers;
    std::vector<Binding> bindings;
  };
  struct Frame {
    ActivityId callee;
    ValueId open;
    ValueId close;
  };

  std::vector<ActivityId> reach(std::vector<ActivityId> starts,
                                std::vector<ActivityId> Activity::* edges) const;
  void dropUnseenBindings(Name& name);
  /// Gives false if the name has to use the trail.
  bool trySaving(Unit& unit, std::string_view text, const Name& name);
  void rewrite(ir::Module& module);

  Table<Activity> activities_;
  std::map<std::string_view, Name> names_;
  std::vector<Frame> frames_;

  std::vector<ActivityId> trailUsers_;
  /// What a frame that is opened for the activity saves.
  SideTable<ActivityId, std::vector<ir::GlobalId>> saved_;
  SideTable<ValueId, bool> isNeedless_;
};

} // namespace ingot::jellyfish
