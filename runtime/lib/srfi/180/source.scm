;; The characters of the input, and the place that has been reached in it.

;; The input is a port or a generator. No character is taken from a port unless it is part of the
;; value, so the program can go on reading where that ends.
;;
;;   held         what the generator has given and has not been taken, or #f
;;   count        how many characters have been taken
;;   line-start   the count at the start of this line
;;   last-count   the count that the size limit allows
;;   buffer       a string, in which a token is gathered
;;   bin          a bytevector, through which runs of ASCII go from a port to the buffer
;;   over-limit?  whether the latest error was for a limit
(define-record-type source
  (new-source who input held count line line-start size-limit last-count depth depth-limit buffer
              bin over-limit?)
  #f
  (who source-who)
  (input source-input)
  (held source-held set-source-held!)
  (count source-count set-source-count!)
  (line source-line set-source-line!)
  (line-start source-line-start set-source-line-start!)
  (size-limit source-size-limit)
  (last-count source-last-count set-source-last-count!)
  (depth source-depth set-source-depth!)
  (depth-limit source-depth-limit)
  (buffer source-buffer set-source-buffer!)
  (bin source-bin)
  (over-limit? source-over-limit? set-source-over-limit!))

(define (open-source who optional)
  (let ((input (default optional (current-input-port)))
        (size-limit (limit-from json-number-of-character-limit usual-character-limit)))
    (unless (or (procedure? input) (and (input-port? input) (textual-port? input)))
      (fail-in who "not a textual input port or a generator" input))
    (new-source who input #f 0 1 0 size-limit size-limit 0 (depth-limit)
                (make-string 32) (make-bytevector 128) #f)))

(define (renew-allowance! s)
  (set-source-last-count! s (fx+ (source-count s) (source-size-limit s))))

;; Errors

;; The place is that of the character on this line that has so many before it in the input.
(define (refuse-at s count problem)
  (raise-json-error (source-who s)
                    (string-append "line " (number->string (source-line s)) ", column "
                                   (number->string (+ (- count (source-line-start s)) 1))
                                   ": " problem)
                    '()))

(define (refuse s problem) (refuse-at s (source-count s) problem))

(define (refuse-over-limit s problem)
  (set-source-over-limit! s #t)
  (refuse s problem))

(define (refuse-size s)
  (refuse-over-limit s (string-append "the text has more than "
                                      (number->string (source-size-limit s)) " characters")))

(define (hex-digits code)
  (let ((digits (number->string code 16)))
    (string-append (make-string (max 0 (- 4 (string-length digits))) #\0) digits)))

(define (describe c)
  (cond ((eof-object? c) "the end of the input")
        ((char<=? #\! c #\~) (string #\' c #\'))
        ((memq c '(#\newline #\return)) "the end of the line")
        ((surrogate? (char->integer c)) "a byte that is not UTF-8")
        (else (string-append "\\u" (hex-digits (char->integer c))))))

(define (expected s what)
  (refuse s (string-append "expected " what ", found " (describe (peek s)))))

;; Characters

(define (peek-generator s generator)
  (or (source-held s)
      (let ((c (generator)))
        (set-source-held! s (if (eof-object? c) c (check-char (source-who s) c)))
        c)))

(define-inline (peek s)
  (let ((input (source-input s)))
    (if (procedure? input) (peek-generator s input) (peek-char input))))

;; Takes the character that `peek` has given.
(define-inline (advance! s)
  (let ((count (source-count s))
        (input (source-input s)))
    (when (fx= count (source-last-count s))
      (refuse-size s))
    (set-source-count! s (fx+ count 1))
    (if (procedure? input) (set-source-held! s #f) (read-char input))))

(define-inline (take-if! s c) (and (eq? (peek s) c) (begin (advance! s) #t)))

(define (start-line! s)
  (set-source-line! s (fx+ (source-line s) 1))
  (set-source-line-start! s (source-count s)))

(define (skip-more-space! s c)
  (case c
    ((#\space #\tab #\return) (advance! s) (skip-more-space! s (peek s)))
    ((#\newline) (advance! s) (start-line! s) (skip-more-space! s (peek s)))
    (else c)))

;; Gives the next character, and does not take it.
(define-inline (skip-space! s)
  (let ((c (peek s)))
    (if (and (char? c) (char<=? c #\space)) (skip-more-space! s c) c)))

;; The buffer

(define (grow-buffer! s)
  (let* ((old (source-buffer s))
         (new (make-string (* (string-length old) 2))))
    (string-copy! new 0 old)
    (set-source-buffer! s new)))

;; Takes how many characters it holds, and gives the new number.
(define-inline (gather! s length c)
  (when (fx= length (string-length (source-buffer s)))
    (grow-buffer! s))
  (string-set! (source-buffer s) length c)
  (fx+ length 1))

;; A control character, a quote and a backslash are not.
(define-inline (plain-at? port k)
  (let ((byte (%primitive port_byte_ahead port k)))
    (and (fx<= 32 byte) (fx< byte 128) (not (eq? byte 34)) (not (eq? byte 92)))))

;; Gathers the ASCII that is next in a string, as far as a port has read ahead and there is room.
;; It is only a short cut, and may stop anywhere.
(define-inline (gather-plain-run! s length)
  (let ((port (source-input s))
        (buffer (source-buffer s))
        (bin (source-bin s)))
    (if (and (port? port) (%primitive port_allows port #t #t))
        (let* ((allowed (fx- (source-last-count s) (source-count s)))
               (room (fx-min (fx- (string-length buffer) length) (bytevector-length bin)))
               (most (fx-min (%primitive port_count_ahead port) (fx-min allowed room)))
               (count (or (first-in-range (k 0 most) (not (plain-at? port k))) most)))
          (%primitive port_read_into port bin 0 count)
          (do-range (k 0 count)
            (%primitive text_set buffer (fx+ length k)
                        (%primitive char_of_code (%primitive bytevector_get bin k))))
          (set-source-count! s (fx+ (source-count s) count))
          (fx+ length count))
        length)))

(define-inline (gathered s length) (%primitive text_slice (source-buffer s) 0 length))
