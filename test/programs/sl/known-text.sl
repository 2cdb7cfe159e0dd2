// Text that is known at compile time is compiled, and the program does not hold the evaluator.
// RUN: %exits 70 %run %s 2>&1 | FileCheck %s
// RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR --implicit-check-not=prepare_text
// IR: {{func|call_direct}} @version
function version() {
  defineFunction("function version() { return 2; }");
  return 1;
}

function main() {
  held = new();
  held.f = version;
  println(version() + " " + held.f() + " " + (held.f == version)); // CHECK:      1 2 true
  println(eval("sl", "function wide(a, b, c, d, e, f) { return a + f; }" +
                     "function main() { return wide; }")(1, 2, 3, 4, 5, 6)); // CHECK-NEXT: 7
  println(eval("sl", "function other() {}"));                      // CHECK-NEXT: NULL
  println(defineFunction("function new() { return 3; }"));         // CHECK-NEXT: function new() { return 3; }
  println(new());                                                  // CHECK-NEXT: 3
  defineFunction("function broken( {");
  // CHECK-NEXT: known-text.sl:[[@LINE-1]]:3: error: <defineFunction>:1:18: expected a parameter's name
}
