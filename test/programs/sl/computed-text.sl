// Text that is computed can redefine anything, and shares frames and hooks with compiled code.
// RUN: env INGOT_GC_STRESS=50 %exits 70 %run %s 2>&1 | FileCheck %s
function define(name, body) { return defineFunction("function " + name + "(a) {" + body + "}"); }
function unmentioned(a) { hello = a; return inner(); }
function bye() { println("bye"); }

function main() {
  f = step;
  i = 0;
  while (i < 3) {
    define("step", "return a + " + i + ";");
    println(f(10) + step(10));  // CHECK:      20
    i = i + 1;                  // CHECK-NEXT: 22
  }                             // CHECK-NEXT: 24

  define("inner", "return stacktrace();");
  define("step", "return unmentioned(a + 1);");
  println(f(1));
  // CHECK-NEXT: Frame: root inner, a=NULL
  // CHECK-NEXT: Frame: root unmentioned, a=2, hello=2
  // CHECK-NEXT: Frame: root step, a=1
  // CHECK-NEXT: Frame: root main, f=step, i=3

  run = eval;
  println(run("sl", "function main() { registerShutdownHook(bye); return stacktrace(); }"));
  // CHECK-NEXT: Frame: root main{{$}}
  println(eval("sl", "function main() { return 1; }")); // CHECK-NEXT: 1
  define("eval", "return a;");
  println(eval("sl", "function main() { return 1; }")); // CHECK-NEXT: sl

  define("step", "return a - new();");
  f(1);
  // CHECK-NEXT: bye
  // CHECK-NEXT: <defineFunction>:1:26: error: Type error at <defineFunction> line 1 col 26: operation "-" not defined for Number 1, Object Object
  // CHECK:      at main (
}
