; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=float_multiply
(import (scheme base) (scheme read) (scheme write))
(write (* (read) (read))) ; CHECK: number_multiply
