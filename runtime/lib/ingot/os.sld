;; Files, other programs and signals, under the names of SRFI 170 where it has them.
(define-library (ingot os)
  (export directory-files create-directory delete-directory current-directory set-current-directory!
          rename-file create-symlink create-hard-link read-symlink real-path set-file-mode
          create-temp-file
          file-info file-info? file-info:device file-info:inode file-info:mode file-info:nlinks
          file-info:uid file-info:gid file-info:rdev file-info:size file-info:blksize
          file-info:blocks file-info:atime file-info:mtime file-info:ctime
          file-info-directory? file-info-regular? file-info-symlink? file-info-fifo?
          file-info-socket? file-info-device? time? time-second time-nanosecond
          posix-error? posix-error-name posix-error-message

          open-file binary-input textual-input binary-output textual-output binary-input/output
          open/append open/create open/exclusive open/nofollow open/truncate
          buffer-none buffer-block buffer-line
          port-position set-port-position! fsync terminal? ready-ports

          pid set-environment-variable! delete-environment-variable! sleep monotonic-time
          register-signal-handler with-interrupts-disabled

          run-command start-process process? process-id process-input process-output process-error
          wait kill)
  (import (only (ingot per-thread) make-library-lock with-library-lock)
          (ingot core) (ingot checks) (ingot errors) (ingot options) (ingot signals) (ingot times)
          (only (ingot calendar) nanoseconds-of time-of) (only (ingot time-scales) monotonic-now)
          (only (ingot custom-ports) port-position set-port-position! check-open underlying-port
                join-ports)
          (only (ingot ports) check-port check-input check-output text-source byte-source
                buffering-for)
          (scheme base) (scheme process-context))
  (begin
    (define (keep wanted? items)
      (cond ((null? items) '())
            ((wanted? (car items)) (cons (car items) (keep wanted? (cdr items))))
            (else (keep wanted? (cdr items))))))
  (include "os/files.scm" "os/streams.scm" "os/process.scm" "os/children.scm"))
