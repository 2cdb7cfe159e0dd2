;; Generators, which are thunks that give an end-of-file object once they have no more values, and
;; accumulators, which take values until they are given one.
(define-library (srfi 158)
  (export generator circular-generator make-iota-generator make-range-generator
          make-coroutine-generator list->generator vector->generator reverse-vector->generator
          string->generator bytevector->generator make-for-each-generator make-unfold-generator

          gcons* gappend gflatten ggroup gmerge gmap gcombine gfilter gremove gstate-filter
          gtake gdrop gtake-while gdrop-while gdelete gdelete-neighbor-dups gindex gselect

          generator->list generator->reverse-list generator->vector generator->vector!
          generator->string generator-fold generator-for-each generator-map->list generator-find
          generator-count generator-any generator-every generator-unfold

          make-accumulator count-accumulator list-accumulator reverse-list-accumulator
          vector-accumulator reverse-vector-accumulator vector-accumulator! string-accumulator
          bytevector-accumulator bytevector-accumulator! sum-accumulator product-accumulator)
  (import (scheme base) (ingot core) (ingot checks))
  (begin
    ;; Binds `x` to the next value of a generator, or gives `at-end`.
    (define-syntax with-next
      (syntax-rules ()
        ((_ (x source) at-value) (with-next (x source) at-value (eof-object)))
        ((_ (x source) at-value at-end)
         (let ((x (source)))
           (if (eof-object? x) at-end at-value)))))

    ;; Assigns to a variable, and gives its old value.
    (define-syntax shift!
      (syntax-rules ()
        ((_ variable value)
         (let ((old variable))
           (set! variable value)
           old))))

    (define (check-generators who sources)
      (for-each (lambda (source) (check-procedure who source)) sources)
      sources)

    ;; Constructors

    (define (list->generator items)
      (unless (%is items pair empty_list)
        (fail-in 'list->generator "not a list" items))
      (lambda ()
        (cond ((pair? items) (car (shift! items (cdr items))))
              ((null? items) (eof-object))
              (else (fail-in 'list->generator "a list ends improperly in" items)))))

    (define (generator . items) (list->generator items))

    (define (circular-generator first . others)
      (let* ((items (cons first others))
             (rest items))
        (lambda ()
          (car (shift! rest (if (null? (cdr rest)) items (cdr rest)))))))

    ;; The first value is inexact if the step is.
    (define (progression who start step)
      (let ((start (check-number who start))
            (k 0))
        (check-number who step)
        (lambda ()
          (+ (if (exact? step) start (inexact start)) (* (shift! k (fx+ k 1)) step)))))

    (define (make-iota-generator count #!optional start step)
      (unless (and (integer? count) (<= 0 count))
        (fail-in 'make-iota-generator "not a valid length" count))
      (gtake (progression 'make-iota-generator (default start 0) (default step 1)) (exact count)))

    (define (make-range-generator start #!optional end step)
      (let ((numbers (progression 'make-range-generator start (default step 1))))
        (if (%is end absent)
            numbers
            (let ((end (check-number 'make-range-generator end)))
              (gtake-while (lambda (x) (< x end)) numbers)))))

    (define-syntax define-indexed
      (syntax-rules ()
        ((_ name check size get)
         (define (name sequence #!optional start end)
           (with-range 'name (start end) (size (check 'name sequence))
             (lambda ()
               (if (fx< start end) (get sequence (shift! start (fx+ start 1))) (eof-object))))))))

    (define-indexed vector->generator check-vector vector-length vector-ref)
    (define-indexed string->generator check-text string-length string-ref)
    (define-indexed bytevector->generator check-bytevector bytevector-length bytevector-u8-ref)

    (define (reverse-vector->generator v #!optional start end)
      (define who 'reverse-vector->generator)
      (with-range who (start end) (vector-length (check-vector who v))
        (lambda ()
          (if (fx< start end)
              (begin (set! end (fx- end 1))
                     (vector-ref v end))
              (eof-object)))))

    (define (make-unfold-generator stop? item successor seed)
      (check-procedures 'make-unfold-generator stop? item successor)
      (let ((is-done #f))
        (lambda ()
          (set! is-done (or is-done (stop? seed)))
          (if is-done
              (eof-object)
              (let ((x (item seed)))
                (set! seed (successor seed))
                x)))))

    ;; `other` continues whichever of the coroutine and its consumer is not running.
    (define (make-coroutine-generator coroutine)
      (define (switch x)
        (call/cc (lambda (here) ((shift! other here) x))))
      (define (yield x)
        (switch x)
        (%unspecified))
      (define (start ignored)
        (coroutine yield)
        ((shift! other #f) (eof-object)))
      (define other start)
      (check-procedure 'make-coroutine-generator coroutine)
      (lambda ()
        (if other (switch #f) (eof-object))))

    (define (make-for-each-generator for-each collection)
      (check-procedure 'make-for-each-generator for-each)
      (make-coroutine-generator (lambda (yield) (for-each yield collection))))

    ;; Generators from generators

    (define (gcons* first . others)
      (let ((rest (cons first others)))
        (check-procedure 'gcons* (list-ref rest (length others)))
        (lambda ()
          (if (null? (cdr rest))
              ((car rest))
              (car (shift! rest (cdr rest)))))))

    (define (gappend . sources)
      (define (next)
        (if (null? sources)
            (eof-object)
            (with-next (x (car sources))
              x
              (begin (set! sources (cdr sources))
                     (next)))))
      (check-generators 'gappend sources)
      next)

    (define (gflatten source)
      (define pending '())
      (define (next)
        (cond ((pair? pending) (car (shift! pending (cdr pending))))
              ((null? pending)
               (with-next (items source)
                 (begin (set! pending items)
                        (next))))
              (else (fail-in 'gflatten "not a list" pending))))
      (check-procedure 'gflatten source)
      next)

    (define (ggroup source size #!optional padding)
      (check-procedure 'ggroup source)
      (when (fx= (check-length 'ggroup size) 0)
        (fail-in 'ggroup "not a positive size" size))
      (lambda ()
        (let ((group (generator->list source size)))
          (cond ((null? group) (eof-object))
                ((%is padding absent) group)
                (else (append group (make-list (- size (length group)) padding)))))))

    ;; Each side's next value is read only when it is needed, and is absent until then.
    (define (merge-two less? left right)
      (let ((a (%absent))
            (b (%absent)))
        (lambda ()
          (when (%is a absent) (set! a (left)))
          (when (%is b absent) (set! b (right)))
          (cond ((and (eof-object? a) (eof-object? b)) a)
                ((or (eof-object? a) (and (not (eof-object? b)) (less? b a))) (shift! b (%absent)))
                (else (shift! a (%absent)))))))

    (define (gmerge less? source . others)
      (check-procedure 'gmerge less?)
      (let ((sources (list->vector (check-generators 'gmerge (cons source others)))))
        (let merge ((start 0) (end (vector-length sources)))
          (let ((middle (quotient (+ start end) 2)))
            (if (= middle start)
                (vector-ref sources start)
                (merge-two less? (merge start middle) (merge middle end)))))))

    ;; A generator of lists that have one value from each source.
    (define (in-step who sources)
      (define (row sources)
        (if (null? sources)
            '()
            (with-next (x (car sources))
              (let ((others (row (cdr sources))))
                (if (eof-object? others) others (cons x others))))))
      (check-generators who sources)
      (lambda () (row sources)))

    (define-inline gmap
      (case-lambda
        ((f source)
         (check-procedures 'gmap f source)
         (lambda () (with-next (x source) (f x))))
        ((f source . others)
         (check-procedure 'gmap f)
         (let ((rows (in-step 'gmap (cons source others))))
           (lambda () (with-next (row rows) (apply f row)))))))

    (define (gcombine f state source . others)
      (check-procedure 'gcombine f)
      (gmap (lambda (row)
              (let-values (((x new-state) (apply f (append row (list state)))))
                (set! state new-state)
                x))
            (in-step 'gcombine (cons source others))))

    ;; A generator of the values `x` of the source that pass the test.
    (define-syntax selecting
      (syntax-rules ()
        ((_ who (x source) test)
         (let ((next (check-procedure who source)))
           (lambda ()
             (let loop ()
               (with-next (x next)
                 (if test x (loop)))))))))

    (define-inline (gfilter f source)
      (check-procedure 'gfilter f)
      (selecting 'gfilter (x source) (f x)))

    (define-inline (gremove f source)
      (check-procedure 'gremove f)
      (selecting 'gremove (x source) (not (f x))))

    (define (gstate-filter f state source)
      (check-procedure 'gstate-filter f)
      (selecting 'gstate-filter (x source)
        (let-values (((passes new-state) (f x state)))
          (set! state new-state)
          passes)))

    (define (gdrop source count)
      (let ((left (check-length 'gdrop count)))
        (selecting 'gdrop (x source)
          (or (fx= left 0)
              (begin (set! left (fx- left 1))
                     #f)))))

    (define (gdrop-while f source)
      (check-procedure 'gdrop-while f)
      (let ((has-started #f))
        (selecting 'gdrop-while (x source)
          (begin (set! has-started (or has-started (not (f x))))
                 has-started))))

    (define (gdelete target source #!optional same?)
      (let ((same? (check-procedure 'gdelete (default same? equal?))))
        (selecting 'gdelete (x source) (not (same? target x)))))

    (define (gdelete-neighbor-dups source #!optional same?)
      (let ((same? (check-procedure 'gdelete-neighbor-dups (default same? equal?)))
            (kept (eof-object)))
        (selecting 'gdelete-neighbor-dups (x source)
          (and (or (eof-object? kept) (not (same? kept x)))
               (begin (set! kept x)
                      #t)))))

    (define (gtake source count #!optional padding)
      (check-procedure 'gtake source)
      (let ((left (check-length 'gtake count)))
        (lambda ()
          (if (fx= left 0)
              (eof-object)
              (begin (set! left (fx- left 1))
                     (with-next (x source) x (default padding x)))))))

    (define-inline (gtake-while f source)
      (check-procedures 'gtake-while f source)
      (let ((is-done #f))
        (lambda ()
          (if is-done
              (eof-object)
              (with-next (x source)
                (if (f x)
                    x
                    (begin (set! is-done #t)
                           (eof-object))))))))

    (define (gindex source indices)
      (check-procedures 'gindex source indices)
      (let ((position 0))
        (lambda ()
          (with-next (index indices)
            (begin
              (when (fx< (check-length 'gindex index) position)
                (fail-in 'gindex "the indices do not increase at" index))
              (let loop ()
                (with-next (x source)
                  (if (eq? (shift! position (fx+ position 1)) index) x (loop)))))))))

    (define (gselect source truths)
      (check-procedures 'gselect source truths)
      (lambda ()
        (let loop ()
          (with-next (x source)
            (with-next (truth truths)
              (if truth x (loop)))))))

    ;; Consumers

    (define-syntax fold-values
      (syntax-rules ()
        ((_ who (x source) (state initial) step)
         (let ((next (check-procedure who source)))
           (let loop ((state initial))
             (with-next (x next) (loop step) state))))))

    ;; Defines `name` as a fold, in which `(call argument ...)` applies `f` to the current values
    ;; and then the arguments. `finish` takes the last state.
    (define-syntax define-consumer
      (syntax-rules ()
        ((_ (name f parameter ...) (call state initial) step finish)
         (define-inline name
           (case-lambda
             ((f parameter ... source)
              (check-procedure 'name f)
              (finish (fold-values 'name (x source) (state initial)
                        (let-syntax ((call (syntax-rules () ((_ . more) (f x . more)))))
                          step))))
             ((f parameter ... source . others)
              (check-procedure 'name f)
              (finish (fold-values 'name (row (in-step 'name (cons source others))) (state initial)
                        (let-syntax ((call (syntax-rules ()
                                             ((_ . more) (apply f (append row (list . more)))))))
                          step)))))))))

    (define-consumer (generator-fold f seed) (call state seed) (call state) begin)
    (define-consumer (generator-map->list f) (call items '()) (cons (call) items) reverse)
    (define-consumer (generator-for-each f) (call none (%unspecified)) (begin (call) none) begin)

    (define-inline (generator-count f source)
      (check-procedure 'generator-count f)
      (fold-values 'generator-count (x source) (count 0)
        (if (f x) (fx+ count 1) count)))

    (define (drain who source count)
      (check-procedure who source)
      (fold-values who (x (if (%is count absent) source (gtake source (check-length who count))))
          (items '())
        (cons x items)))

    (define (generator->reverse-list source #!optional count)
      (drain 'generator->reverse-list source count))

    (define (generator->list source #!optional count)
      (reverse (drain 'generator->list source count)))

    (define (generator->vector source #!optional count)
      (list->vector (reverse (drain 'generator->vector source count))))

    (define (generator->string source #!optional count)
      (list->string (map (lambda (c) (check-char 'generator->string c))
                         (reverse (drain 'generator->string source count)))))

    (define (generator->vector! v at source)
      (let* ((who 'generator->vector!)
             (length (vector-length (check-vector who v)))
             (room (fx- length (check-bound who at length))))
        (fold-values who (x (gtake (check-procedure who source) room)) (count 0)
          (begin (vector-set! v (+ at count) x)
                 (fx+ count 1)))))

    (define-inline (generator-find f source)
      (check-procedure 'generator-find f)
      (with-next (x (selecting 'generator-find (x source) (f x))) x #f))

    (define-syntax define-quantifier
      (syntax-rules ()
        ((_ name connective)
         (define-inline (name f source)
           (check-procedures 'name f source)
           (let loop ((result (connective)))
             (with-next (x source)
               (let ((result (f x)))
                 (connective result (loop result)))
               result))))))

    (define-quantifier generator-any or)
    (define-quantifier generator-every and)

    (define (generator-unfold source unfold . arguments)
      (check-procedures 'generator-unfold source unfold)
      (apply unfold eof-object? (lambda (x) x) (lambda (x) (source)) (source) arguments))

    ;; Accumulators

    (define-inline (make-accumulator f seed finish)
      (check-procedures 'make-accumulator f finish)
      (let ((state seed))
        (lambda (x)
          (if (eof-object? x)
              (finish state)
              (set! state (f x state))))))

    (define (count-accumulator) (make-accumulator (lambda (x count) (+ count 1)) 0 values))
    (define (list-accumulator) (make-accumulator cons '() reverse))
    (define (reverse-list-accumulator) (make-accumulator cons '() values))
    (define (reverse-vector-accumulator) (make-accumulator cons '() list->vector))

    (define (sum-accumulator)
      (make-accumulator (lambda (x sum) (+ sum (check-number 'sum-accumulator x))) 0 values))

    (define (product-accumulator)
      (make-accumulator (lambda (x product) (* product (check-number 'product-accumulator x)))
                        1
                        values))

    (define (anything who x) x)

    (define-inline (collector who check convert)
      (make-accumulator (lambda (x items) (cons (check who x) items))
                        '()
                        (lambda (items) (convert (reverse items)))))

    (define (vector-accumulator) (collector 'vector-accumulator anything list->vector))
    (define (string-accumulator) (collector 'string-accumulator check-char list->string))

    (define (bytevector-accumulator)
      (collector 'bytevector-accumulator check-byte (lambda (bytes) (apply bytevector bytes))))

    (define-inline (filler who check put! sequence at length)
      (make-accumulator (lambda (x k)
                          (when (fx= k length)
                            (fail-in who "there is no room for" x))
                          (put! sequence k (check who x))
                          (fx+ k 1))
                        (check-bound who at length)
                        (lambda (k) sequence)))

    (define (vector-accumulator! v at)
      (let ((who 'vector-accumulator!))
        (filler who anything vector-set! v at (vector-length (check-vector who v)))))

    (define (bytevector-accumulator! bytes at)
      (let ((who 'bytevector-accumulator!))
        (filler who check-byte bytevector-u8-set! bytes at
                (bytevector-length (check-bytevector who bytes)))))))
