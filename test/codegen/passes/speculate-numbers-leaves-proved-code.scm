; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=.generic
(import (scheme base) (scheme write))
(do ((x 0.0 (+ x 0.5))) ((> x 10.0)) (write x)) ; CHECK: float_add
