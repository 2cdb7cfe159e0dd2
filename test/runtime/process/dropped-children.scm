; Children that the program forgets leave neither descriptors nor zombies, and one that cannot start
; is an error. Under qemu-user, posix_spawn cannot report that.
; RUN: %ingot build -O0 %s -o %t && %exits 70 prlimit --nofile=40 %t 2>&1 | FileCheck %s
(import (scheme base) (scheme write) (ingot os))

(do ((k 0 (+ k 1))) ((= k 100))
  (read-u8 (process-output (start-process '("true") 'input 'pipe 'output 'pipe))))
(sleep 0.1)
(let-values (((children status) (run-command '("sh" "-c" "cat /proc/$PPID/task/$PPID/children"))))
  (display (if (< 0 (string-length children) 100) "few are left" children)))
; CHECK: few are left

(start-process '("no such program") 'output 'pipe)
; CHECK: :[[@LINE-1]]:1: error: start-process: No such file or directory: "no such program"
