; An error names the procedure and shows the value at fault.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme char) (show))
(define (opaque x) (vector-ref (vector x 'other) (string-length "")))

(show-error (cadr (opaque '(1))))             ; CHECK: cadr: not a pair (())
(show-error (length '(1 . 2)))                ; CHECK-NEXT: length: not a proper list ((1 . 2))
(show-error (list-ref '(1) 1))                ; CHECK-NEXT: list-ref: index out of range (1)
(show-error (assq 'a '(b)))                   ; CHECK-NEXT: assq: not a pair (b)
(show-error (for-each list '(1 . 2)))         ; CHECK-NEXT: for-each: a list ends improperly in (2)
(show-error (vector-ref #(1) (opaque -1)))    ; CHECK-NEXT: vector-ref: index out of range (-1)
(show-error (vector-ref #(1) (opaque 0.0)))   ; CHECK-NEXT: vector-ref: not an index (0.0)
(show-error (make-vector -1))                 ; CHECK-NEXT: make-vector: not a valid length (-1)
(show-error (vector-copy! (vector 1) 1 #(2))) ; CHECK-NEXT: vector-copy!: the copy does not fit {{.*}}
(show-error (substring "abc" 2 1))            ; CHECK-NEXT: substring: index out of range (2)
(show-error (string-append "a" "b" 'c))       ; CHECK-NEXT: string-append: not a string (c)
(show-error (list->string '(#\a 1)))          ; CHECK-NEXT: list->string: not a character (1)
(show-error (char<? #\b #\a 1))               ; CHECK-NEXT: char<?: not a character (1)
(show-error (char-upcase "a"))                ; CHECK-NEXT: char-upcase: not a character ("a")
(show-error (integer->char #xd800))           ; CHECK-NEXT: integer->char: not a Unicode {{.*}}
(show-error (bytevector 1 256))               ; CHECK-NEXT: bytevector: not a byte (256)
(show-error (read-char (current-output-port))) ; CHECK-NEXT: read-char: not an input port {{.*}}
(show-error (read-u8 (open-input-string ""))) ; CHECK-NEXT: read-u8: not a binary port {{.*}}
(show-error (parameterize ((1 2)) 3))         ; CHECK-NEXT: parameterize: not a parameter (1)
