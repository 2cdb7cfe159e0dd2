;; String cursors. A character is found by its index in constant time, so a cursor is just that
;; index, and most of the procedures are those of SRFI 13.
(define-library (srfi 130)
  (export string-cursor? string-cursor-start string-cursor-end string-cursor-next string-cursor-prev
          string-cursor-forward string-cursor-back string-cursor=? string-cursor<? string-cursor>?
          string-cursor<=? string-cursor>=? string-cursor-diff
          string-cursor->index string-index->cursor

          string-null? string-every string-any string-tabulate string-unfold string-unfold-right
          string->list/cursors string->vector/cursors reverse-list->string string-join

          string-ref/cursor substring/cursors string-copy/cursors
          string-take string-take-right string-drop string-drop-right
          string-pad string-pad-right string-trim string-trim-right string-trim-both

          string-prefix-length string-suffix-length string-prefix? string-suffix?
          string-index string-index-right string-skip string-skip-right
          string-contains string-contains-right

          string-reverse string-concatenate string-concatenate-reverse string-fold string-fold-right
          string-for-each-cursor string-replicate string-count string-replace string-split
          string-filter string-remove)
  (import (scheme base) (ingot core) (ingot checks)
          (rename (srfi 13)
                  (string-index find-first) (string-index-right find-last)
                  (string-skip find-first-other) (string-skip-right find-last-other)))
  (begin
    (define-inline (checked-size who s) (string-length (check-text who s)))

    (define-syntax with-substring
      (syntax-rules ()
        ((_ who (s start end) body ...)
         (with-range who (start end) (checked-size who s) body ...))))

    ;; Cursors

    (define-inline (string-cursor? x) (and (%is x fixnum) (fx<= 0 x)))
    (define-inline (check-cursor who x) (if (string-cursor? x) x (fail-in who "not a cursor" x)))
    (define-inline (cursor-in who s cursor) (check-bound who cursor (checked-size who s)))

    (define-inline (string-cursor-start s) (cursor-in 'string-cursor-start s 0))
    (define-inline (string-cursor-end s) (checked-size 'string-cursor-end s))
    (define-inline (string-cursor->index s cursor) (cursor-in 'string-cursor->index s cursor))
    (define-inline (string-index->cursor s index) (cursor-in 'string-index->cursor s index))

    (define-inline (move who s cursor combine count)
      (cursor-in who s (combine (cursor-in who s cursor) (check-length who count))))

    (define-inline (string-cursor-next s cursor) (move 'string-cursor-next s cursor fx+ 1))
    (define-inline (string-cursor-prev s cursor) (move 'string-cursor-prev s cursor fx- 1))
    (define-inline (string-cursor-forward s cursor n) (move 'string-cursor-forward s cursor fx+ n))
    (define-inline (string-cursor-back s cursor n) (move 'string-cursor-back s cursor fx- n))

    (define-chain string-cursor=? check-cursor =)
    (define-chain string-cursor<? check-cursor <)
    (define-chain string-cursor>? check-cursor >)
    (define-chain string-cursor<=? check-cursor <=)
    (define-chain string-cursor>=? check-cursor >=)

    (define-inline (string-cursor-diff s start end)
      (fx- (cursor-in 'string-cursor-diff s end) (cursor-in 'string-cursor-diff s start)))

    (define-inline (string-ref/cursor s cursor)
      (let ((last (fx- (checked-size 'string-ref/cursor s) 1)))
        (%primitive text_get s (check-bound 'string-ref/cursor cursor last))))

    (define-inline (string-for-each-cursor f s #!optional start end)
      (check-procedure 'string-for-each-cursor f)
      (with-substring 'string-for-each-cursor (s start end)
        (do-range (k start end)
          (f k))))

    ;; Other procedures, under new names

    (define-syntax define-on-range
      (syntax-rules ()
        ((_ (name s parameter ...) (start end) body)
         (define-inline (name s parameter ... #!optional start end)
           (with-substring 'name (s start end) body)))))

    (define-on-range (string->list/cursors s) (start end) (string->list s start end))
    (define-on-range (string->vector/cursors s) (start end) (string->vector s start end))
    (define-on-range (string-copy/cursors s) (start end) (string-copy s start end))
    (define-on-range (substring/cursors s) (start end) (string-copy s start end))

    (define (string-remove criterion s #!optional start end)
      (with-substring 'string-remove (s start end)
        (string-delete criterion s start end)))

    (define (string-replicate s from to #!optional start end)
      (with-substring 'string-replicate (s start end)
        (xsubstring s from to start end)))

    ;; Searching

    (define-inline (after index otherwise) (if index (fx+ index 1) otherwise))

    (define-on-range (string-index s test) (start end) (or (find-first s test start end) end))
    (define-on-range (string-skip s test) (start end) (or (find-first-other s test start end) end))

    (define-on-range (string-index-right s test) (start end)
      (after (find-last s test start end) start))

    (define-on-range (string-skip-right s test) (start end)
      (after (find-last-other s test start end) start))

    ;; Searching the mirror images takes linear time.
    (define (string-contains-right s pattern #!optional start end from to)
      (with-substring 'string-contains-right (s start end)
        (with-substring 'string-contains-right (pattern from to)
          (let ((distance (string-contains (string-reverse s start end)
                                           (string-reverse pattern from to))))
            (and distance (- end distance (- to from)))))))

    ;; Gives the pieces, with the last one first.
    (define (split s delimiter limit start end)
      (define width (string-length delimiter))
      (define restarts (make-kmp-restart-vector delimiter))
      (define (next-delimiter from)
        (if (fx= width 0)
            (and (fx< (fx+ from 1) end) (fx+ from 1))
            (let ((outcome (string-kmp-partial-search delimiter restarts s 0 char=? 0 from end)))
              (and (negative? outcome) (- 0 outcome width)))))
      (let loop ((from start) (count 0) (pieces '()))
        (let ((to (and (not (eqv? count limit)) (next-delimiter from))))
          (if to
              (loop (+ to width) (fx+ count 1) (cons (substring s from to) pieces))
              (cons (substring s from end) pieces)))))

    (define (string-split s delimiter #!optional grammar limit start end)
      (define who 'string-split)
      (define (without-empty-first pieces) (if (string-null? (car pieces)) (cdr pieces) pieces))
      (let ((grammar (default grammar 'infix))
            (limit (default limit #f)))
        (check-text who delimiter)
        (unless (memq grammar '(infix strict-infix prefix suffix))
          (fail-in who "not infix, strict-infix, prefix or suffix" grammar))
        (unless (or (not limit) (and (exact-integer? limit) (>= limit 0)))
          (fail-in who "not a count or #f" limit))
        (with-substring who (s start end)
          (cond ((fx< start end)
                 (let ((pieces (split s delimiter limit start end)))
                   (case grammar
                     ((prefix) (without-empty-first (reverse pieces)))
                     ((suffix) (reverse (without-empty-first pieces)))
                     (else (reverse pieces)))))
                ((eq? grammar 'strict-infix)
                 (fail-in who "the strict-infix grammar cannot split" ""))
                (else '())))))))
