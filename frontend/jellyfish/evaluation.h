// `eval` of a form that is known only at run time.
//
// A form that the program quotes has native code, which a table holds. Any other goes to the
// evaluator as an *outline*: its text, with the index of a *hole* for each part that can be left
// out. Forms that differ only in their holes share one piece, so a loop prepares it just once:
//
//   (count 41 '(a b))    has the outline    12 5 ( count 0 ( quote 1 ) )
//
// The outline starts with the line and column of the `eval`, where its errors are reported. Only
// a pair that is not a list is a hole as a whole. The piece gives a function of the list of holes,
// and of whether the `eval` is in tail position.
#pragma once

#include "frontend/jellyfish/code.h"

namespace ingot::jellyfish {

/// The mode of a piece that was not typed.
enum class Request : uint8_t { Outline, Listing };

/// Gives the function that runs a piece.
ValueId prepare(Code& code, ValueId text, Request request);
/// The constant that tells Routine::Evaluate where its `eval` is.
ValueId placeOf(Code& code, Span span);

void initializeEvaluation(Code& code);
/// Says that a function, of whether it is in tail position, runs this very constant.
void registerCompiledForm(Code& code, ValueId form, ValueId function);

/// The body of Routine::Evaluate.
void defineEvaluate(Code& code);

} // namespace ingot::jellyfish
