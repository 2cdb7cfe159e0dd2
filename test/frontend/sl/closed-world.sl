// A program that cannot reach `eval` or `stacktrace` has no frames, no indirect calls and no
// evaluator. Its objects are records, and integers that are known to be so have no type errors.
// RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=vector_new \
// RUN:   --implicit-check-not=prepare_text --implicit-check-not='call %' \
// RUN:   --implicit-check-not=_member --implicit-check-not=_rejectOperand
function unused(text) { eval("sl", text); return stacktrace(); }

// CHECK: func @fib(%n: fixnum
function fib(n) {
  if (n < 2) { return n; }
  return fib(n - 1) + fib(n - 2);
}

function main() {
  point = new();
  point.x = fib(30);
  println(point.x * 2);
}
