// What `stacktrace` and `helloEqualsWorld` see, and the order of shutdown hooks.
// RUN: %exits 3 %run %s 2>&1 | FileCheck %s --match-full-lines
function blocks(p, q) {
  if (p > 0) { inner = 1; }
  if (p > 0) { inner = "two"; never = 0 > 1 && (skipped = 1); }
  a = b = new();
  trace = stacktrace;
  println(trace()); // CHECK:      Frame: root blocks, p=1, q=NULL, a=Object, b=Object, trace=stacktrace, inner=1, inner=two, never=false
  later = 1;        // CHECK-NEXT: Frame: root main
}

function greet(hello) {
  helloEqualsWorld();
  return hello;
}

function first() { println("first"); registerShutdownHook(third); }
function second() { println(stacktrace()); return 1 / 0; }
function third() { println("third"); exit(3); }

function main() {
  blocks(1);
  println(greet(1)); // CHECK-NEXT: world
  registerShutdownHook(first);
  registerShutdownHook(second);
  return "result";
  // CHECK-NEXT: result
  // CHECK-NEXT: first
  // CHECK-NEXT: Frame: root second
  // CHECK-NEXT: third
  // CHECK-NEXT: {{.*}}frames.sl:[[#]]:51: error: Division by zero
  // CHECK-NEXT:   at second ({{.*}})
}
