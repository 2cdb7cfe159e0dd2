;; Fills a buffer from a xorshift generator, and takes its CRC-32 and its Adler-32 many times.
(import (scheme base) (scheme read) (scheme write) (srfi 151))

(define (u32 n) (bitwise-and n #xFFFFFFFF))

(define (xorshift state)
  (let* ((a (bitwise-xor state (u32 (arithmetic-shift state 13))))
         (b (bitwise-xor a (arithmetic-shift a -17))))
    (bitwise-xor b (u32 (arithmetic-shift b 5)))))

(define (random-bytes count)
  (let ((bytes (make-bytevector count)))
    (do ((i 0 (+ i 1)) (state 2463534242 (xorshift state))) ((= i count) bytes)
      (bytevector-u8-set! bytes i (bitwise-and state 255)))))

(define table
  (let ((table (make-vector 256)))
    (do ((n 0 (+ n 1))) ((= n 256) table)
      (do ((k 0 (+ k 1))
           (c n (if (odd? c) (bitwise-xor #xEDB88320 (quotient c 2)) (quotient c 2))))
          ((= k 8) (vector-set! table n c))))))

(define (crc bytes start)
  (do ((i 0 (+ i 1))
       (c start (let ((index (bitwise-and (bitwise-xor c (bytevector-u8-ref bytes i)) 255)))
                  (bitwise-xor (vector-ref table index) (arithmetic-shift c -8)))))
      ((= i (bytevector-length bytes)) c)))

(define (adler bytes start)
  (let loop ((i 0) (low (modulo start 65521)) (high 0))
    (if (= i (bytevector-length bytes))
        (+ (* high 65536) low)
        (let ((low (modulo (+ low (bytevector-u8-ref bytes i)) 65521)))
          (loop (+ i 1) low (modulo (+ high low) 65521))))))

(let* ((bytes (random-bytes (read))) (rounds (read)))
  (do ((round 0 (+ round 1)) (sum 1 (adler bytes (crc bytes sum))))
      ((= round rounds) (write sum) (newline))))
