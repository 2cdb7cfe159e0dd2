// Dynamic scope by shallow binding. A name's newest value is in its global, so a read is one load.
//
// Binding a name pushes what it hides onto the *trail*, and closing a frame pops back to where the
// frame was opened. A call in tail position opens none: its callee binds in the caller's frame. A
// second global holds the name's *owner*, the frame that bound it last. Binding a name again in one
// frame pushes nothing, so a loop of tail calls runs in constant space.
// activities.h says when a whole program can do with less.
#pragma once

#include "frontend/jellyfish/code.h"

namespace ingot::jellyfish {

/// Gives `undef` if there is no binding.
ValueId readVariable(Code& code, std::string_view name);
/// Binds in the newest frame. It gives the one call that does so, whose last operand is the value.
ValueId bindVariable(Code& code, std::string_view name, ValueId value);
/// For code that is sure to run in the global frame.
void bindGlobalVariable(Code& code, std::string_view name, ValueId value);

/// Gives a name its builtin, or leaves it unbound.
void initializeVariable(Code& code, std::string_view name);
void initializeFrames(Code& code);
/// Returns to the global frame, after an error has cut calls short.
void closeAllFrames(Code& code);

/// Lets pieces read and bind a name, and open frames.
void shareVariable(Unit& unit, std::string_view name);
void shareFrames(Unit& unit);

/// Prints the table of `symbols`, for the builtins and the names that the facts hold.
void listBindings(Code& code);

// The bodies of routines.
void defineOpenFrame(Code& code);
void defineCloseFrame(Code& code);
void defineListBindings(Code& code);

} // namespace ingot::jellyfish
