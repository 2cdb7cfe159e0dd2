// The first syntax error of each function is reported.
// RUN: %exits 65 %ingot check %s 2>&1 | grep -v CHECK | FileCheck %s --implicit-check-not=error:
function a() { return -1; }       // CHECK: :[[@LINE]]:23: error: expected an expression, but found '-'
function b() { 1 < 2 < 3; }       // CHECK: :[[@LINE]]:22: error: expected ';', but found '<'
function c() { f() = 1; }         // CHECK: :[[@LINE]]:20: error: invalid assignment target
function d() { (a).b; }           // CHECK: :[[@LINE]]:19: error: expected ';', but found '.'
function e() { a % b; }           // CHECK: :[[@LINE]]:18: error: unexpected character
function f() { 007; }             // CHECK: :[[@LINE]]:16: error: a number cannot start with 0
function g() { if (a) {} else if (b) {} } // CHECK: :[[@LINE]]:31: error: expected '{', but found 'if'
function h() { continue; }        // CHECK: :[[@LINE]]:16: error: continue used outside of loop
function i(a,) {}                 // CHECK: :[[@LINE]]:14: error: expected a parameter's name
function j() { "é; }
// CHECK: :[[@LINE-1]]:16: error: unterminated string
function k() {
function l() { /* open
// CHECK: :[[@LINE-1]]:1: error: expected '}', but found 'function'
// CHECK: :[[@LINE-2]]:16: error: unterminated comment
