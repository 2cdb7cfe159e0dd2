// A call in tail position keeps its frame, so runaway recursion is an error, and hooks still run.
// RUN: env INGOT_MAX_STACK=1M %exits 70 %run %s 2>&1 | FileCheck %s
function forever() { return forever(); }
function bye() { println("bye"); }
function main() {
  registerShutdownHook(bye);
  forever();
}
// CHECK-DAG: error: Resource exhausted: Stack overflow
// CHECK-DAG: bye
