// Values, variables, calls and objects, in a program whose functions are fixed.
// RUN: printf 'one\r\ntwo\rthree' | %run %s | FileCheck %s --match-full-lines
function nothing() {}
function show(v) { println(v); return v; }
function last(a, a) { return a; }
function five(a, b, c, d, e) { return "" + a + b + c + d + e; }
function twice() { return 1; }
function twice() { return 2; }

function numbers() {
  largest = 1152921504606846975;
  println(largest + 1);                          // CHECK:      1152921504606846976
  println(largest + 1 == 1152921504606846976);   // CHECK-NEXT: true
  println(largest + 1 - 1 == largest);           // CHECK-NEXT: true
  println((0 - largest - 1) / (0 - 1));          // CHECK-NEXT: 1152921504606846976
  println(largest * largest / largest > 5);      // CHECK-NEXT: true
  println((0 - 7) / 2 + " " + 7 / (0 - 2));      // CHECK-NEXT: -3 -3
  println(1 + 2 + "\n" + 1 + 2);                 // CHECK-NEXT: 3\n12
  println("" + (1 == "1") + ("a" + "b" == "ab") + (new() == new()) + (zork == zork));
  // CHECK-NEXT: falsetruefalsetrue
}

function variables() {
  println(early);                                // CHECK-NEXT: NULL
  if (1 < 2) { early = 1; inner = 2; }
  early = early + 1;
  println(early + " " + inner);                  // CHECK-NEXT: 2 inner
  println(1 + d = 2 + 3);                        // CHECK-NEXT: 6
  println(d + (d = 1) + d);                      // CHECK-NEXT: 7
  i = 0;
  while (1 < 2) {
    i = i + 1;
    if (i == 2) { continue; }
    if (i > 3) { break; }
    println(kept);                               // CHECK-NEXT: NULL
    kept = i;                                    // CHECK-NEXT: 1
  }
}

function calls() {
  println(last(1, 2) + twice());                 // CHECK-NEXT: 4
  f = five;
  println(f(1, 2));                              // CHECK-NEXT: 12NULLNULLNULL
  f(f = nothing, show("dropped"));               // CHECK-NEXT: dropped
  println(1 > 2 && show(1) || 2 > 1 || show(2)); // CHECK-NEXT: true
  println(isExecutable(zork) && isNull(nothing()) && inNativeImage()); // CHECK-NEXT: true
  println(typeOf(1) == typeOf(2));               // CHECK-NEXT: true
  println(typeOf(typeOf(1)));                    // CHECK-NEXT: NULL
  println(typeOf(f));                            // CHECK-NEXT: Function
  println(typeOf(1) + "" + new() + f);           // CHECK-NEXT: [foreign object][foreign object]nothing
  println(readln() + "|" + readln() + "|" + readln() + "|" + readln() + "|");
  // CHECK-NEXT: one|two|three||
}

// One key is one property, however it is written and whatever form the object has.
function objects() {
  o = new();
  o.length = 2;
  o[0] = "a";
  o["1"] = "b";
  o["01"] = "c";
  o[0 - 1] = "d";
  o[100000000000000000000] = "e";
  o[1 < 2] = "f";
  o[new()] = "g";
  o[nothing()] = "h";
  o["len" + "gth"] = o.length + 1;
  println(o["0"] + o[1] + o["0" + 1] + o["-1"] + o["100000000000000000000"] + o.true + o[o] + o.NULL);
  // CHECK-NEXT: abcdefgh
  println(o.length);                             // CHECK-NEXT: 3
  o.f = last;
  println(o.f(1, 2));                            // CHECK-NEXT: 2
  o[show("key")] = show("value");                // CHECK-NEXT: key
                                                 // CHECK-NEXT: value
  i = 200000;
  while (i > 0) { o[i] = i; i = i - 1; }
  println(o[1] + o[200000] + o.key);             // CHECK-NEXT: 200001value
}

function main() {
  numbers();
  variables();
  calls();
  objects();
  debugger;
  return new();                                  // CHECK-NEXT: Object
}
