; RUN: echo 1 2 39 | ingot run %s | FileCheck %s --match-full-lines
; CHECK: 42

(import (scheme base) (scheme read) (scheme write))

(let add ((sum 0))
  (let ((number (read)))
    (if (eof-object? number)
        (begin (write sum) (newline))
        (add (+ sum number)))))
