;; Shows how well files compress at three levels, by calling zlib (Debian's zlib1g-dev).
;;
;;   ingot build compress.scm -lz
;;   ./compress FILE...
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (ingot ffi) (ingot os))

(define zlib-error (foreign-procedure "zError" (int) string))
(define crc32 (foreign-procedure "crc32_z" (unsigned-long bytevector size_t) unsigned-long))
(define compress-bound (foreign-procedure "compressBound" (unsigned-long) unsigned-long))
(define compress2
  (foreign-procedure "compress2" (bytevector bytevector bytevector unsigned-long int) int))

;; A bytevector serves for an `unsigned long *`. Both targets put the lowest byte first.
(define (make-long-cell n)
  (do ((cell (make-bytevector 8)) (k 0 (+ k 1)) (n n (quotient n 256)))
      ((= k 8) cell)
    (bytevector-u8-set! cell k (remainder n 256))))

(define (long-cell-ref cell)
  (do ((k 7 (- k 1)) (n 0 (+ (* n 256) (bytevector-u8-ref cell k))))
      ((< k 0) n)))

(define (compress bytes level)
  (let* ((room (make-bytevector (compress-bound (bytevector-length bytes))))
         (size (make-long-cell (bytevector-length room)))
         (status (compress2 room size bytes (bytevector-length bytes) level)))
    (unless (zero? status)
      (error "cannot compress" (zlib-error status)))
    (bytevector-copy room 0 (long-cell-ref size))))

(define (file-contents path)
  (call-with-port (open-binary-input-file path)
    (lambda (port)
      (let ((bytes (read-bytevector (file-info:size (file-info path)) port)))
        (if (eof-object? bytes) (bytevector) bytes)))))

(define (print . parts) (for-each display parts))

(define (report path)
  (let* ((bytes (file-contents path))
         (size (bytevector-length bytes)))
    (print path ": " size " bytes, CRC-32 " (number->string (crc32 0 bytes size) 16) "\n")
    (for-each (lambda (level)
                (print "  level " level ": " (bytevector-length (compress bytes level)) " bytes\n"))
              '(1 6 9))))

(for-each report (cdr (command-line)))
