;; Sets of characters.
;;
;; A set never changes, so the linear-update procedures are the pure ones. It is an inversion list:
;; the sorted codes at which membership changes, so #(48 58 97 103) is 0-9 and a-f. A table beside
;; it answers for ASCII. A standard set is worked out at start-up, if the program refers to it.
(define-library (srfi 14)
  (export char-set? char-set= char-set<= char-set-hash

          char-set-cursor char-set-ref char-set-cursor-next end-of-char-set?
          char-set-fold char-set-unfold (rename char-set-unfold char-set-unfold!)
          char-set-for-each char-set-map

          char-set-copy char-set ->char-set
          list->char-set (rename list->char-set list->char-set!)
          string->char-set (rename string->char-set string->char-set!)
          char-set-filter (rename char-set-filter char-set-filter!)
          ucs-range->char-set (rename ucs-range->char-set ucs-range->char-set!)

          char-set->list char-set->string char-set-size char-set-count char-set-contains?
          char-set-every char-set-any

          char-set-adjoin (rename char-set-adjoin char-set-adjoin!)
          char-set-delete (rename char-set-delete char-set-delete!)
          char-set-complement (rename char-set-complement char-set-complement!)
          char-set-union (rename char-set-union char-set-union!)
          char-set-intersection (rename char-set-intersection char-set-intersection!)
          char-set-difference (rename char-set-difference char-set-difference!)
          char-set-xor (rename char-set-xor char-set-xor!)
          char-set-diff+intersection (rename char-set-diff+intersection char-set-diff+intersection!)

          char-set:lower-case char-set:upper-case char-set:title-case char-set:letter char-set:digit
          char-set:letter+digit char-set:graphic char-set:printing char-set:whitespace
          char-set:iso-control char-set:punctuation char-set:symbol char-set:hex-digit
          char-set:blank char-set:ascii char-set:empty char-set:full)
  (import (scheme base) (scheme char) (ingot core) (ingot checks) (ingot char-sets) (ingot ranges)
          (only (ingot hashing) hash bounded))
  (begin
    (define-inline (check-set who x)
      (if (char-set? x) x (fail-in who "not a char-set" x)))

    (define-inline (code who c) (char->integer (check-char who c)))
    (define-inline (char-at code) (%primitive char_of_code code))

    ;; How many of the bounds are at most `code`. It is odd for a member.
    (define (rank bounds code)
      (let loop ((start 0) (end (vector-length bounds)))
        (if (fx< start end)
            (let ((middle (quotient (fx+ start end) 2)))
              (if (fx<= (vector-ref bounds middle) code)
                  (loop (fx+ middle 1) end)
                  (loop start middle)))
            start)))

    (define (bounds->set list)
      (let ((bounds (list->vector list))
            (ascii (make-bytevector 128 0)))
        (do ((rest list (cddr rest)))
            ((or (null? rest) (fx<= 128 (car rest))) (make-char-set bounds ascii))
          (do-range (code (car rest) (fx-min (cadr rest) 128))
            (bytevector-u8-set! ascii code 1)))))

    (define (ranges . bounds) (bounds->set bounds))

    (define-inline (has-code? set code)
      (if (fx< code 128)
          (fx= (bytevector-u8-ref (ascii-of set) code) 1)
          (odd? (rank (bounds-of set) code))))

    (define-inline (char-set-contains? set c)
      (has-code? (check-set 'char-set-contains? set) (code 'char-set-contains? c)))

    (define char-set:empty (ranges))
    ;; The characters that stand for bytes that are not UTF-8.
    (define escaped-bytes (ranges #xdc80 #xdd00))
    (define char-set:full (ranges 0 #xd800 #xdc80 #xdd00 #xe000 #x110000))

    ;; Algebra

    ;; The bounds of the codes for which `(keep? in-a in-b)`. It must be false of two #f.
    (define (merge-bounds keep? as bs)
      (let loop ((as as) (bs bs) (in-a #f) (in-b #f) (merged '()))
        (if (and (null? as) (null? bs))
            (reverse merged)
            (let* ((at-a (and (pair? as) (or (null? bs) (fx<= (car as) (car bs)))))
                   (at-b (and (pair? bs) (or (null? as) (fx<= (car bs) (car as)))))
                   (now-a (differ? in-a at-a))
                   (now-b (differ? in-b at-b)))
              (loop (if at-a (cdr as) as)
                    (if at-b (cdr bs) bs)
                    now-a
                    now-b
                    (if (differ? (keep? in-a in-b) (keep? now-a now-b))
                        (cons (car (if at-a as bs)) merged)
                        merged))))))

    (define (either? a b) (or a b))
    (define (both? a b) (and a b))
    (define (only-first? a b) (and a (not b)))
    (define (differ? a b) (not (eq? a b)))

    (define (combine who keep? first others)
      (define (listed set) (vector->list (bounds-of (check-set who set))))
      (do ((others others (cdr others))
           (bounds (listed first) (merge-bounds keep? bounds (listed (car others)))))
          ((null? others) (bounds->set bounds))))

    (define (char-set-union . sets) (combine 'char-set-union either? char-set:empty sets))
    (define (char-set-xor . sets) (combine 'char-set-xor differ? char-set:empty sets))
    (define (char-set-difference set . sets) (combine 'char-set-difference only-first? set sets))

    (define (char-set-intersection . sets)
      (combine 'char-set-intersection both? char-set:full sets))

    (define (char-set-complement set)
      (combine 'char-set-complement only-first? char-set:full (list set)))

    (define (char-set-diff+intersection set . sets)
      (let ((difference (combine 'char-set-diff+intersection only-first? set sets)))
        (values difference (char-set-difference set difference))))

    (define (neighbours-hold? who holds? sets)
      (for-each (lambda (set) (check-set who set)) sets)
      (let loop ((rest sets))
        (or (null? rest)
            (null? (cdr rest))
            (and (holds? (car rest) (cadr rest)) (loop (cdr rest))))))

    (define (same? a b) (equal? (bounds-of a) (bounds-of b)))
    (define (subset? a b) (same? (char-set-union a b) b))

    (define (char-set= . sets) (neighbours-hold? 'char-set= same? sets))
    (define (char-set<= . sets) (neighbours-hold? 'char-set<= subset? sets))

    (define (char-set-hash set #!optional bound)
      (bounded 'char-set-hash (hash (bounds-of (check-set 'char-set-hash set))) bound))

    ;; Making sets

    (define (with-base who base set)
      (if (%is base absent) set (combine who either? set (list base))))

    ;; A merge sort, whose runs are inversion lists.
    (define (chars->set who chars)
      (list-length who chars)
      (let ((chars (list->vector chars)))
        (bounds->set
         (let sort ((start 0) (end (vector-length chars)))
           (case (fx- end start)
             ((0) '())
             ((1) (let ((code (code who (vector-ref chars start))))
                    (list code (fx+ code 1))))
             (else (let ((middle (quotient (fx+ start end) 2)))
                     (merge-bounds either? (sort start middle) (sort middle end)))))))))

    (define (char-set . chars) (chars->set 'char-set chars))
    (define (char-set-copy set) (check-set 'char-set-copy set))

    (define (list->char-set chars #!optional base)
      (with-base 'list->char-set base (chars->set 'list->char-set chars)))

    (define (string->char-set s #!optional base)
      (with-base 'string->char-set base
                 (list->char-set (string->list (check-text 'string->char-set s)))))

    (define (->char-set x)
      (cond ((char-set? x) x)
            ((string? x) (string->char-set x))
            ((char? x) (char-set x))
            (else (fail-in '->char-set "not a char-set, a string or a character" x))))

    (define (char-set-adjoin set . chars)
      (combine 'char-set-adjoin either? set (list (chars->set 'char-set-adjoin chars))))

    (define (char-set-delete set . chars)
      (combine 'char-set-delete only-first? set (list (chars->set 'char-set-delete chars))))

    ;; Every assigned character can be represented, so `must-fit` never has a fault to report.
    (define (ucs-range->char-set start end #!optional must-fit base)
      (let* ((end (check-length 'ucs-range->char-set end))
             (start (check-bound 'ucs-range->char-set start end)))
        (with-base 'ucs-range->char-set base (char-set-intersection (ranges start end)))))

    (define (char-set-unfold stop? item successor seed #!optional base)
      (check-procedures 'char-set-unfold stop? item successor)
      (let loop ((seed seed) (chars '()))
        (if (stop? seed)
            (with-base 'char-set-unfold base (chars->set 'char-set-unfold chars))
            (let ((chars (cons (item seed) chars)))
              (loop (successor seed) chars)))))

    ;; Walking the members, in increasing order

    (define-syntax fold-codes
      (syntax-rules ()
        ((_ who (code set) (state initial) step)
         (let ((bounds (bounds-of (check-set who set))))
           (do ((k 0 (fx+ k 2))
                (state initial
                       (fold-range (code (vector-ref bounds k) (vector-ref bounds (fx+ k 1)))
                           (state state)
                         step)))
               ((fx= k (vector-length bounds)) state))))))

    (define-inline (char-set-fold f seed set)
      (check-procedure 'char-set-fold f)
      (fold-codes 'char-set-fold (code set) (state seed)
        (f (char-at code) state)))

    (define-inline (char-set-for-each f set)
      (check-procedure 'char-set-for-each f)
      (fold-codes 'char-set-for-each (code set) (nothing (%unspecified))
        (begin (f (char-at code))
               nothing)))

    (define (char-set-map f set)
      (check-procedure 'char-set-map f)
      (chars->set 'char-set-map
                  (fold-codes 'char-set-map (code set) (chars '())
                    (cons (f (char-at code)) chars))))

    (define (char-set-count f set)
      (check-procedure 'char-set-count f)
      (fold-codes 'char-set-count (code set) (count 0)
        (if (f (char-at code)) (fx+ count 1) count)))

    (define-inline (char-set-filter f set #!optional base)
      (check-procedure 'char-set-filter f)
      (let ((bounds (fold-codes 'char-set-filter (code set) (bounds '())
                      (cond ((not (f (char-at code))) bounds)
                            ((and (pair? bounds) (eq? (car bounds) code))
                             (cons (fx+ code 1) (cdr bounds)))
                            (else (cons (fx+ code 1) (cons code bounds)))))))
        (with-base 'char-set-filter base (bounds->set (reverse bounds)))))

    (define (members who set)
      (reverse (fold-codes who (code set) (chars '())
                 (cons (char-at code) chars))))

    (define (char-set->list set) (members 'char-set->list set))
    (define (char-set->string set) (list->string (members 'char-set->string set)))

    (define (char-set-size set)
      (let ((bounds (bounds-of (check-set 'char-set-size set))))
        (fold-range (k 0 (vector-length bounds)) (size 0)
          ((if (odd? k) + -) size (vector-ref bounds k)))))

    ;; A cursor is the code of a member, or #f at the end.
    (define (member-from set code)
      (let* ((bounds (bounds-of set))
             (passed (rank bounds code)))
        (cond ((odd? passed) code)
              ((fx< passed (vector-length bounds)) (vector-ref bounds passed))
              (else #f))))

    (define (check-cursor who set cursor)
      (check-set who set)
      (if (and (%is cursor fixnum) (fx<= 0 cursor) (has-code? set cursor))
          cursor
          (fail-in who "not a cursor at a member of the set" cursor)))

    (define (char-set-cursor set) (member-from (check-set 'char-set-cursor set) 0))
    (define-inline (end-of-char-set? cursor) (not cursor))
    (define (char-set-ref set cursor) (integer->char (check-cursor 'char-set-ref set cursor)))

    (define (char-set-cursor-next set cursor)
      (member-from set (fx+ (check-cursor 'char-set-cursor-next set cursor) 1)))

    (define-syntax define-quantifier
      (syntax-rules ()
        ((_ name connective)
         (define (name f set)
           (check-procedure 'name f)
           (let loop ((code (member-from (check-set 'name set) 0)) (result (connective)))
             (if code
                 (let ((result (f (integer->char code))))
                   (connective result (loop (member-from set (fx+ code 1)) result)))
                 result))))))

    (define-quantifier char-set-every and)
    (define-quantifier char-set-any or)

    ;; The standard sets

    ;; The planes that hold characters other than those for private use.
    (define assigned (ranges 0 #xd800 #xf900 #x40000 #xe0000 #xe1000))
    ;; No space or title-case letter lies beyond these.
    (define early (ranges 0 #x3001))

    ;; The categories are numbered as by the primitive.
    (define (categories set first last)
      (char-set-filter (lambda (c) (<= first (%primitive char_category c) last)) set))

    (define char-set:ascii (ranges 0 128))
    (define char-set:iso-control (ranges 0 #x20 #x7f #xa0))
    (define char-set:hex-digit (string->char-set "0123456789abcdefABCDEF"))
    (define char-set:lower-case (char-set-filter char-lower-case? assigned))
    (define char-set:upper-case (char-set-filter char-upper-case? assigned))
    (define char-set:letter (char-set-filter char-alphabetic? assigned))
    (define char-set:digit (char-set-filter char-numeric? assigned))
    (define char-set:whitespace (char-set-filter char-whitespace? early))
    (define char-set:title-case (categories early 2 2))                      ; Lt
    (define char-set:punctuation (categories assigned 11 17))                ; P
    (define char-set:symbol (categories assigned 18 21))                     ; S
    (define char-set:graphic                                                 ; L, M, N, P and S
      (char-set-union (categories assigned 0 21) escaped-bytes))
    (define char-set:blank (char-set-adjoin (categories early 22 22) #\tab)) ; Zs
    (define char-set:letter+digit (char-set-union char-set:letter char-set:digit))
    (define char-set:printing (char-set-union char-set:graphic char-set:whitespace))))
