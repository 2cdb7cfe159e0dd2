; Environment variables are decoded, and split at their first equals sign.
; RUN: env GREETING='a=é' %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme process-context) (show))
(show (get-environment-variable "GREETING") (get-environment-variable "GREETING=a"))
; CHECK: "a=é" #f
(show (assoc "GREETING" (get-environment-variables)))
; CHECK-NEXT: ("GREETING" . "a=é")
