;; Strings, numbers and literal names.

(define (take-name! s name value)
  (do-range (k 0 (string-length name))
    (unless (take-if! s (string-ref name k))
      (expected s (string-append "'" name "'"))))
  value)

;; Strings

(define (take-code-unit! s)
  (fold-range (k 0 4) (unit 0)
    (let* ((c (peek s))
           (digit (cond ((eof-object? c) #f)
                        ((char<=? #\0 c #\9) (- (char->integer c) 48))
                        ((char<=? #\A c #\F) (- (char->integer c) 55))
                        ((char<=? #\a c #\f) (- (char->integer c) 87))
                        (else #f))))
      (unless digit
        (expected s "a hexadecimal digit"))
      (advance! s)
      (+ (* unit 16) digit))))

;; After `\u`. A character beyond 16 bits is written as a pair of surrogates.
(define (take-code-point! s)
  (let* ((start (- (source-count s) 2))
         (unit (take-code-unit! s)))
    (if (surrogate? unit)
        (let ((low (and (< unit #xdc00) (take-if! s #\\) (take-if! s #\u) (take-code-unit! s))))
          (unless (and low (<= #xdc00 low #xdfff))
            (refuse-at s start "a surrogate lacks its other half"))
          (+ #x10000 (* (- unit #xd800) #x400) (- low #xdc00)))
        unit)))

;; After the backslash.
(define (take-escape! s)
  (define (meaning c) (advance! s) c)
  (case (peek s)
    ((#\" #\\ #\/) => meaning)
    ((#\b) (meaning #\backspace))
    ((#\f) (meaning #\xc))
    ((#\n) (meaning #\newline))
    ((#\r) (meaning #\return))
    ((#\t) (meaning #\tab))
    ((#\u) (advance! s) (integer->char (take-code-point! s)))
    (else (expected s "an escape after '\\'"))))

;; After the opening quote. Leaves the string in the buffer, and gives its length.
(define (gather-string! s)
  (let loop ((length 0))
    (let* ((length (gather-plain-run! s length))
           (c (peek s)))
      (cond ((eq? c #\") (advance! s) length)
            ((eq? c #\\) (advance! s) (loop (gather! s length (take-escape! s))))
            ((or (eof-object? c) (char<? c #\space) (surrogate? (char->integer c)))
             (expected s "more of the string, or '\"'"))
            (else (advance! s) (loop (gather! s length c)))))))

;; Numbers

(define-inline (digit? c) (and (char? c) (char<=? #\0 c #\9)))

(define powers-of-ten
  '#(1e0 1e1 1e2 1e3 1e4 1e5 1e6 1e7 1e8 1e9 1e10 1e11 1e12 1e13 1e14 1e15 1e16 1e17 1e18 1e19 1e20
     1e21 1e22))

;; Digits are added up only while their value is below this, so that it stays a fixnum.
(define long-digits #e1e17)

;; Moves the next character of a number to the buffer.
(define-inline (keep! s length c)
  (when (fx= length longest-number)
    (refuse-over-limit s (describe-long-number)))
  (advance! s)
  (gather! s length c))

;; Takes one digit or more. Gives the new length, and the value with those digits at its end.
(define-inline (gather-digits! s length value)
  (unless (digit? (peek s))
    (expected s "a digit"))
  (let loop ((length length) (value value))
    (let ((c (peek s)))
      (if (digit? c)
          (loop (keep! s length c)
                (if (fx< value long-digits)
                    (fx+ (%primitive fixnum_multiply value 10) (fx- (char->integer c) 48))
                    value))
          (values length value)))))

(define-inline (gather-whole! s length)
  (if (eq? (peek s) #\0)
      (let ((length (keep! s length #\0)))
        (when (digit? (peek s))
          (refuse s "a number cannot start with a zero and another digit"))
        (values length 0))
      (gather-digits! s length 0)))

;; After the digits. Gives the new length, and the exponent.
(define (gather-exponent! s length)
  (let* ((length (keep! s length #\e))
         (sign (peek s))
         (length (if (memq sign '(#\+ #\-)) (keep! s length sign) length)))
    (let-values (((length size) (gather-digits! s length 0)))
      (values length (if (eq? sign #\-) (fx- 0 size) size)))))

(define (convert-slowly s length)
  (let ((number (string->number (gathered s length))))
    (if (rational? number)
        number
        (refuse-at s (- (source-count s) length) "the number is too large for a float"))))

;; If both the digits and the power of ten are floats exactly, one operation rounds correctly
;; (Clinger, "How to Read Floating Point Numbers Accurately").
(define-inline (convert-float s length negative? digits exponent)
  (if (and (fx<= digits #x20000000000000) (fx<= -22 exponent) (fx<= exponent 22))
      (let ((size (if (fx< exponent 0)
                      (/ (inexact digits) (vector-ref powers-of-ten (fx- 0 exponent)))
                      (* (inexact digits) (vector-ref powers-of-ten exponent)))))
        (if negative? (- size) size))
      (convert-slowly s length)))

(define (take-number! s)
  (define (at-exponent?) (memq (peek s) '(#\e #\E)))
  (let*-values (((negative?) (eq? (peek s) #\-))
                ((whole-end digits) (gather-whole! s (if negative? (keep! s 0 #\-) 0))))
    (cond ((eq? (peek s) #\.)
           (let*-values (((end digits) (gather-digits! s (keep! s whole-end #\.) digits))
                         ((places) (fx- end (fx+ whole-end 1)))
                         ((end exponent)
                          (if (at-exponent?) (gather-exponent! s end) (values end 0))))
             (convert-float s end negative? digits (fx- exponent places))))
          ((at-exponent?)
           (let-values (((end exponent) (gather-exponent! s whole-end)))
             (convert-float s end negative? digits exponent)))
          ((fx< digits long-digits) (if negative? (fx- 0 digits) digits))
          (else (convert-slowly s whole-end)))))
