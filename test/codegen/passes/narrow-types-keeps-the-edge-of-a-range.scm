; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(write (list (do ((i 1152921504606846973 (+ i 1))) ((> i 1152921504606846975) i))
             (do ((i -1152921504606846974 (- i 1))) ((< i -1152921504606846976) i))))
; CHECK: (1152921504606846976 -1152921504606846977)
