;; Threads, mutexes and condition variables, for SRFI 18, (ingot parallel) and Chez Scheme's names.
;;
;; Each procedure that can fail takes `who`, the name that the user called. A deadline is as the
;; primitives take it.
(define-library (ingot threads)
  (export thread? check-thread current-thread first-thread expect-threads! make-thread
          start-thread! terminate! thread-name thread-specific set-thread-specific! thread-serial
          await-end thread-results thread-mishap thread-terminated? sleep-until deadline-for
          no-deadline call-after-termination! thread-reports-at-once?

          attempt mishap? mishap-jump mishap-reason mishap-text raise-again claim-mishap!

          make-line line-latch await wake-one-and-unlatch! wake-all!

          mutex? check-mutex make-mutex mutex-name mutex-specific set-mutex-specific! mutex-state
          lock! unlock! held-by-me? lock-again! unlock-once! mutex-depth set-mutex-depth!
          condition-variable? check-condition-variable make-condition-variable
          condition-variable-name condition-variable-specific set-condition-variable-specific!
          unlock-and-wait! signal-one! signal-all!)
  (import (ingot core) (ingot checks) (ingot per-thread) (ingot dynamic) (ingot times)
          (only (ingot errors) make-run-time-error last-uncaught set-last-uncaught!)
          (only (ingot signals) safe-point deadline-after passed? raise-posix-error)
          (except (scheme base) dynamic-wind))
  (include "threads/mishaps.scm" "threads/lines.scm" "threads/mutexes.scm" "threads/lives.scm"))
