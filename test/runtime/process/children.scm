; Child processes. A megabyte is far more than a pipe holds.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %run -I %S/../srfi/Inputs %s
(import (scheme base) (scheme file) (ingot os) (expect))

(define (shell line . options) (apply start-process (list "sh" "-c" line) options))
(define (output-of line . options) (apply run-command (list "sh" "-c" line) options))
(define megabyte (make-bytevector 1000000 65))
(define (size-of port) (bytevector-length (read-bytevector 9999999 port)))

(define (ask process question)
  (write-string question (process-input process))
  (read-line (process-output process)))

(expect
 ;; Options.
 ((output-of "tr a-z A-Z; exit 3" 'input "héllo") "HéLLO" 3)
 ((output-of "pwd; echo $A$HOME >&2" 'directory "/" 'environment '(("A" . "b=c")) 'error 'output)
  "/\nb=c\n" 0)
 ((output-of "cat" 'input "\xfeff;a\xfeff;") "a\xfeff;" 0)
 ((run-command '("wc" "-c") 'input megabyte 'error 'null) "1000000\n" 0)
 ((begin (call-with-output-file "f" (lambda (port)
                                      (write-string "one\n" port)
                                      (wait (shell "echo two" 'output port))))
         (call-with-input-file "f" (lambda (port)
                                     (read-line port)
                                     (run-command '("cat") 'input port))))
  "two\n" 0)

 ;; No order of reading, writing and waiting can deadlock.
 ((let ((cat (start-process '("cat") 'input 'pipe 'output 'pipe)))
    (list (ask cat "a\n") (ask cat "b\n") (wait cat)))
  ("a" "b" 0))
 ((let ((tee (shell "tee /dev/stderr" 'input 'pipe 'output 'pipe 'error 'pipe)))
    (write-bytevector megabyte (process-input tee))
    (list (wait tee) (size-of (process-error tee)) (size-of (process-output tee))))
  (0 1000000 1000000))
 ((read-line (process-output (shell "head -c 1000000 /dev/zero >&2; echo out"
                                    'output 'pipe 'error 'pipe)))
  "out")
 ((let* ((first (start-process '("cat") 'input 'pipe 'output 'pipe))
         (last (start-process '("cat") 'input 'pipe 'output 'pipe))
         (middle (start-process '("cat") 'input (process-output first)
                                'output (process-input last))))
    (write-bytevector megabyte (process-input first))
    (list (wait first) (size-of (process-output last)) (wait middle) (wait last)))
  (0 1000000 0 0))

 ;; A child that does not read.
 ((let ((deaf (shell "exec <&-; echo" 'input 'pipe 'output 'pipe)))
    (read-line (process-output deaf))
    (write-string "lost" (process-input deaf))
    (wait deaf))
  0)
 ((write-bytevector megabyte (process-input (shell "" 'input 'pipe)))
  ! "cannot write the input of sh: Broken pipe")

 ;; Waiting for a while, and killing. The pipe ends only when the grandchild has gone too.
 ((let* ((quiet (shell "sleep 600 & echo; wait" 'output 'pipe 'group #t))
         (ports (list (process-output quiet))))
    (read-line (car (ready-ports ports)))
    (let ((before (list (wait quiet 0.01) (ready-ports ports 0.01))))
      (kill quiet)
      (list before (eof-object? (read-u8 (car ports))) (wait quiet)
            (begin (kill quiet) (wait quiet)))))
  ((#f ()) #t 143 143))

 ((shell "" 'directory "f") ! "start-process: Not a directory")
 ((shell "\x0;") ! "start-process: Invalid argument")
 ((shell "" 'input (open-input-string "")) ! "start-process: the port is not on a file or a pipe")
 ((shell "" 'folder "/") ! "start-process: not an option for a process")
 ((output-of "" 'error 'pipe) ! "run-command: this option needs start-process")
 ((kill 0) ! "kill: not a process or its ID"))
