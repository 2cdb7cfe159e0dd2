; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not="vector_set %"
(import (scheme base) (scheme read) (scheme write))
(define datum (read))
(define v (vector datum datum)) ; CHECK: vector_set_unwatched
(write v)
(vector-set! v 0 'symbol)       ; CHECK: vector_set_unwatched
(write v)
