// The passes. pipeline.cpp gives their order.
//
// Every pass takes and leaves a valid module in which the types on values are true, if not always
// the best. All but removeDeadCode need every block to be reachable and in reverse postorder, and
// leave them so.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::passes {

/// Removes the blocks, instructions, block parameters, functions and writes of globals that can
/// have no effect on the program.
void removeDeadCode(ir::Module& module);

/// Does the same for a module whose blocks are already all reachable and in order.
void removeUnusedCode(ir::Module& module);

/// Renumbers the blocks and values of a large module in the order of the code, which makes later
/// passes quicker.
void compact(ir::Module& module);

/// In a module that is for a debugger, starts each nested function with a `declare`, without a
/// site, for each variable from outside that it captures or that is constant.
void declareCaptures(ir::Module& module);

/// In a program that handles signals, tests for one at the start of each of the user's functions
/// and loops. A library's code gets no such test, so no handler finds its work half done.
void addSafePoints(ir::Module& module);

/// In a program with threads, makes every loop and recursion come to a poll, where the thread can
/// be stopped and sees what others have written.
void addPolls(ir::Module& module);

/// In a program with threads, tests again each pair or array that a library has only trusted to be
/// one, since another thread may have replaced it.
void recheckKinds(ir::Module& module);

/// Lets a program call directly the functions that evaluated code could redefine, behind tests of
/// one flag that says that it has not. It follows `publishSharedGlobals`.
void assumeDefinitions(ir::Module& module);

/// Removes those tests wherever no code can have been evaluated since an earlier one.
void trustDefinitions(ir::Module& module);

/// Folds whatever the types of its operands decide, and tidies the control flow.
void simplify(ir::Module& module);

/// Runs through the initializers at compile time: closures and classes that are made once become
/// constants, as do globals that are set once to a constant, and a global that is always set before
/// it is read loses its check.
void foldTopLevel(ir::Module& module);

/// Turns closures that need no values from outside into constants, unless their identity matters.
void hoistClosures(ir::Module& module);

/// Makes a cell that starts empty at its first store, unless a call in between may return again.
void delayCells(ir::Module& module);

/// Keeps the fields of a new object in SSA values until it escapes, and never allocates it if it
/// does not. This is what puts assigned variables in registers, and what lets a constructor
/// allocate and fill an instance in one step.
void replaceScalars(ir::Module& module);

/// Makes a cell of each element of a short vector that is used only at constant indices.
void splitVectors(ir::Module& module);

/// Names the callee of each call that can reach only one function, and tests for each of them where
/// it can reach a few. Missing and surplus arguments are settled at the call.
void findKnownCalls(ir::Module& module);

/// Turns tail recursion into loops, and moves a function that always returns to the same place into
/// its caller, where calling it is a jump.
void contify(ir::Module& module);

/// Gives a call that passes a known function to a higher-order one a copy of its own of the callee.
/// It must run before type inference, whose origins would not include the copies.
void specializeCalls(ir::Module& module);

/// Captures no stack for a continuation that is only used to escape, and turns calls of it into
/// returns where they are all in the function that receives it.
void weakenContinuations(ir::Module& module);

/// Turns a library function that builds a list on its way out of a recursion into a loop.
void buildListsForwards(ir::Module& module);

/// Returns multiple values without allocating a tuple, where every caller is known.
void unpackResults(ir::Module& module);

/// Copies small functions into their callers, within a budget. A function that creates closures is
/// not inlined, so that an origin goes on meaning one function.
void inlineCalls(ir::Module& module);

/// Does so only for the wrappers of primitives, and for functions that are hardly larger than a
/// call.
void inlineWrappers(ir::Module& module);

/// Copies a small recursive function into itself once, which halves the depth of its recursion.
void unrollRecursion(ir::Module& module);

/// Has a function test for its own base cases before it calls itself, which spares those calls.
void peelBaseCases(ir::Module& module);

/// Gives a value a new name wherever a test or a check has told more about it, so that one type for
/// each name can carry what is true at each place.
void narrowTypes(ir::Module& module);

/// Decides a branch on a test that an earlier branch has made. It follows `narrowTypes`, which has
/// recorded what the test tells, and leaves the arm that is not taken for `simplify`.
void foldRepeatedTests(ir::Module& module);

/// Decides the comparisons of records whose layout has only one object. It follows `inferTypes`.
void foldUniqueRecords(ir::Module& module);

/// Records what type inference finds on every value, result, global, field and class, and cuts the
/// code that it finds unreachable.
void inferTypes(ir::Module& module);

/// Gives a fixed layout and a constructor to each class whose every use type inference has seen.
/// Its members become loads, stores and direct calls. Other classes keep their inline caches.
///
/// It needs types that were inferred since the last new member access was made.
void sealClasses(ir::Module& module);

/// Replaces generic primitives by those for the types that their operands are known to have.
void specializePrimitives(ir::Module& module);

/// Does integer arithmetic in 64 bits where the operands fit or only the low bits matter, and
/// divides a product without making it. It needs fresh types, and converted closures.
void computeInWords(ir::Module& module);

/// Where generic arithmetic has a float on one side, tests the other in line. That keeps the float
/// from being boxed, but hides the operation from speculation.
void splitFloatOperations(ir::Module& module);

/// Ends a counting loop with an inequality in place of an equality, where the two must agree.
void boundCounters(ir::Module& module);

/// Removes the bounds checks that an earlier comparison has decided.
void removeBoundsChecks(ir::Module& module);

/// Moves out of a loop the loads of numbers that cannot change in it, so that speculation tests
/// them once. It needs converted closures.
void hoistInvariants(ir::Module& module);

/// Makes a function of each long-running loop that speculation may take, with all that follows it.
/// The generic copy can then return to the fast one. Where a guess in a nest of loops is in doubt,
/// it does so for all but the innermost. It needs converted closures.
void outlineLoops(ir::Module& module);

/// Copies the first trip out of a loop in which a variable starts as a fixnum and is a float from
/// then on. It needs converted closures, and gains only once types have been inferred again.
void peelLoops(ir::Module& module);

/// Gives a counted loop over arrays a second version, for when a test before it shows that its
/// checks would pass on every trip. That version keeps floats raw in vectors and lists. It needs
/// converted closures.
void versionLoops(ir::Module& module);

/// Turns the captures of functions that never escape into extra parameters, so that calling them
/// allocates no closure. The others are left for convertClosures.
void liftLambdas(ir::Module& module);

/// Makes each closure an object that holds the values it captures, and each known call direct.
/// Afterwards no function uses a value of another.
void convertClosures(ir::Module& module);

/// Joins runs of small initializers, so that LLVM sees neither thousands of functions nor a huge
/// one.
void mergeInitializers(ir::Module& module);

/// Makes functions assume that numbers of unknown kind are fixnums or floats, and fall back on a
/// generic copy when they are not. It needs converted closures, and gains only once types have been
/// inferred again.
void speculateNumbers(ir::Module& module);

/// Does so only in small functions.
void speculateSparingly(ir::Module& module);

/// Finds the tail calls that can recur, and puts the functions that they join in one tail group.
/// No other tail call needs the guarantee.
void groupTailCalls(ir::Module& module);

/// Has the vectors that are given only 64-bit words, and do not escape, hold them raw. No pass that
/// looks at the elements of vectors may follow it.
void unboxWordVectors(ir::Module& module);

/// Chooses a representation for every value, parameter, result, global and field from its type, and
/// inserts the conversions. It needs converted closures and grouped tail calls.
void unbox(ir::Module& module);

/// Undoes `unbox` and `groupTailCalls`, so that finished IR can go through earlier passes.
void forgetRepresentations(ir::Module& module);

/// Drops the write barrier from the stores into vectors that do not need it. It follows unboxing,
/// since boxing may allocate.
void removeBarriers(ir::Module& module);

} // namespace ingot::passes
