; (ingot os). The program removes all that it makes.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %exits 70 %run -I %S/Inputs %s 2>&1 | FileCheck %s --match-full-lines
(import (scheme base) (scheme file) (scheme process-context) (scheme time) (ingot os) (show))
(define (run . words) (call-with-values (lambda () (run-command words)) show))

(define start (current-directory))
(create-directory "dé j")
(set-current-directory! "dé j")
(show (equal? (current-directory) (string-append start "/dé j"))) ; CHECK: #t
(with-output-to-file "b" (lambda () (write-string "héllo")))
(create-directory ".hidden" #o700)
(create-symlink "b" "link")
(create-hard-link "b" "c")
(rename-file "c" "a")
(set-file-mode "a" #o640)
(show (directory-files ".") (directory-files "." #t) (read-symlink "link")
      (equal? (real-path "link") (real-path "b")))
; CHECK-NEXT: ("a" "b" "link") (".hidden" "a" "b" "link") "b" #t

(define info (file-info "link" #t))
(show (file-info:size info) (file-info:nlinks info) (number->string (file-info:mode info) 8)
      (file-info-regular? info) (file-info-symlink? (file-info "link" #f))
      (file-info-directory? (file-info ".hidden")) (file-info-device? (file-info "/dev/null"))
      (< (abs (- (time-second (file-info:mtime info)) (current-second))) 600))
; CHECK-NEXT: 6 2 "100640" #t #t #t #t #t

(set-environment-variable! "GREETING" "hi")
(run "printf" "%s|" "a b" "$GREETING" "*")  ; CHECK-NEXT: "a b|$GREETING|*|" 0
(run "sh" "-c" "echo $GREETING; exit 3")    ; CHECK-NEXT: "hi\n" 3
(delete-environment-variable! "GREETING")
(define before (current-jiffy))
(sleep 0.02)
(show (get-environment-variable "GREETING")
      (>= (- (current-jiffy) before) (/ (jiffies-per-second) 50)))
; CHECK-NEXT: #f #t

(guard (e ((posix-error? e) (show (posix-error-name e) (posix-error-message e) (file-error? e))))
  (create-directory "a"))
; CHECK-NEXT: EEXIST "File exists" #t
(show-error (rename-file "x" "y"))  ; CHECK-NEXT: rename-file: No such file or directory ("x" "y")
(show-error (file-info 'a))         ; CHECK-NEXT: file-info: not a string (a)
(show-error (run-command "ls -l"))  ; CHECK-NEXT: run-command: not a list of {{.*}} ("ls -l")
(show-error (sleep -1))             ; CHECK-NEXT: sleep: not a number of seconds (-1)

(for-each delete-file (list "a" "b" "link" (create-temp-file "./scratch")))
(delete-directory ".hidden")
(set-current-directory! start)
(delete-directory "dé j")
(directory-files "dé j")
; CHECK-NEXT: {{.*}}os.scm:[[@LINE-1]]:1: error: directory-files: No such file or directory: "dé j"
