;; The grammar, in three steps, and the procedures that read by them.

(define (enter! s event)
  (when (fx= (source-depth s) (source-depth-limit s))
    (refuse-over-limit s (describe-depth (source-depth-limit s))))
  (advance! s)
  (set-source-depth! s (fx+ (source-depth s) 1))
  event)

;; Gives `array-start`, `object-start`, or the whole of any other value.
(define (start-value! s)
  (let ((c (skip-space! s)))
    (case c
      ((#\") (advance! s) (gathered s (gather-string! s)))
      ((#\[) (enter! s 'array-start))
      ((#\{) (enter! s 'object-start))
      ((#\t) (take-name! s "true" #t))
      ((#\f) (take-name! s "false" #f))
      ((#\n) (take-name! s "null" 'null))
      (else (if (or (digit? c) (eq? c #\-)) (take-number! s) (expected s "a value"))))))

;; Takes the closer, or else the comma before a part that is not the first.
(define-inline (has-more? s closer first?)
  (let ((c (skip-space! s)))
    (cond ((eq? c closer)
           (advance! s)
           (set-source-depth! s (fx- (source-depth s) 1))
           #f)
          (first? #t)
          ((eq? c #\,) (advance! s) #t)
          (else (expected s (if (eq? closer #\]) "',' or ']'" "',' or '}'"))))))

;; Takes a key and its colon. Leaves the key in the buffer, and gives its length.
(define (gather-key! s)
  (unless (eq? (skip-space! s) #\")
    (expected s "a key in double quotes"))
  (advance! s)
  (let ((length (gather-string! s)))
    (unless (eq? (skip-space! s) #\:)
      (expected s "':'"))
    (advance! s)
    length))

;; Before a value at the top level. RFC 8259 lets a byte-order mark be ignored.
(define (at-end? s)
  (when (and (fx= (source-count s) 0) (take-if! s #\xfeff))
    (set-source-line-start! s 1))
  (eof-object? (skip-space! s)))

;; Whole values

(define (take-value! s)
  (let ((event (start-value! s)))
    (case event
      ((array-start) (take-array! s))
      ((object-start) (take-object! s))
      (else event))))

(define (take-array! s)
  (let loop ((items '()) (count 0))
    (if (has-more? s #\] (null? items))
        (loop (cons (take-value! s) items) (fx+ count 1))
        (let ((array (make-vector count #f)))
          (fold-range-right (k 0 count) (rest items)
            (begin (vector-set! array k (car rest))
                   (cdr rest)))
          array))))

(define (take-object! s)
  (let loop ((members '()))
    (if (has-more? s #\} (null? members))
        (let ((key (string->symbol (gathered s (gather-key! s)))))
          (loop (cons (cons key (take-value! s)) members)))
        (reverse members))))

(define (json-read #!optional input)
  (let ((s (open-source 'json-read input)))
    (if (at-end? s) (eof-object) (take-value! s))))

;; Series of values

(define (start-afresh! s)
  (renew-allowance! s)
  (set-source-depth! s 0)
  (set-source-over-limit! s #f))

;; Gives #f if the input ends first.
(define (skip-past! s mark)
  (let ((c (peek s)))
    (and (char? c)
         (begin (advance! s)
                (when (eq? c #\newline)
                  (start-line! s))
                (or (eq? c mark) (skip-past! s mark))))))

;; After an error, it goes on past the line on which the faulty value began.
(define (json-lines-read #!optional input)
  (let ((s (open-source 'json-lines-read input))
        (unfinished-line #f))
    (lambda ()
      (start-afresh! s)
      (when (eq? unfinished-line (source-line s))
        (skip-past! s #\newline))
      (if (at-end? s)
          (eof-object)
          (begin (set! unfinished-line (source-line s))
                 (let ((value (take-value! s)))
                   (set! unfinished-line #f)
                   value))))))

;; A number or a name with no space after it may have been cut short.
(define (take-record! s)
  (let ((value (take-value! s)))
    (when (and (or (number? value) (boolean? value) (json-null? value))
               (not (memq (peek s) '(#\newline #\return #\space #\tab))))
      (expected s "the end of the line"))
    value))

;; In RFC 7464 a record separator comes before each text, and one that is malformed is skipped.
(define (json-sequence-read #!optional input)
  (let ((s (open-source 'json-sequence-read input))
        (skipped (list 'skipped)))
    (define (next)
      (start-afresh! s)
      (if (skip-past! s #\x1e)
          (let ((value (guard (e ((and (json-error? e) (not (source-over-limit? s))) skipped))
                         (take-record! s))))
            (if (eq? value skipped) (next) value))
          (eof-object)))
    next))

;; Events

;; Gives a generator. It holds one token at a time, so the usual limit of size is for each event.
(define (open-events who input)
  (let ((s (open-source who input))
        (renews? (not (is-set? json-number-of-character-limit)))
        ;; The closer of each array and object that is open, from the innermost on.
        (closers '())
        ;; One of `start`, `first`, `value` (after a key), `more` and `end`.
        (state 'start))
    (define (after-value!) (set! state (if (null? closers) 'end 'more)))
    (define (open! closer)
      (set! closers (cons closer closers))
      (set! state 'first))
    (define (value-event)
      (let ((event (start-value! s)))
        (case event
          ((array-start) (open! #\]))
          ((object-start) (open! #\}))
          (else (after-value!)))
        event))
    (define (part-event closer)
      (cond ((not (has-more? s closer (eq? state 'first)))
             (set! closers (cdr closers))
             (after-value!)
             (if (eq? closer #\]) 'array-end 'object-end))
            ((eq? closer #\]) (value-event))
            (else (set! state 'value)
                  (gathered s (gather-key! s)))))
    (lambda ()
      (when renews?
        (renew-allowance! s))
      (case state
        ((start) (if (at-end? s) (eof-object) (value-event)))
        ((value) (value-event))
        ((end) (eof-object))
        (else (part-event (car closers)))))))

(define (json-generator #!optional input) (open-events 'json-generator input))

(define (json-fold proc array-start array-end object-start object-end seed #!optional input)
  (check-procedures 'json-fold proc array-start array-end object-start object-end)
  (let ((next-event (open-events 'json-fold input)))
    (let loop ((seed seed) (outer '()))
      (let ((event (next-event)))
        (case event
          ((array-start) (loop (array-start seed) (cons seed outer)))
          ((object-start) (loop (object-start seed) (cons seed outer)))
          ((array-end) (loop (proc (array-end seed) (car outer)) (cdr outer)))
          ((object-end) (loop (proc (object-end seed) (car outer)) (cdr outer)))
          (else (if (eof-object? event) seed (loop (proc event seed) outer))))))))
