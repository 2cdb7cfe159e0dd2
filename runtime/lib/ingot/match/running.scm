;; From plans to code.

;; The subject is a variable, and its place is `(read write ...)`: an expression that reads it
;; again, and the start of one that stores there. Failure is a call, short enough to repeat.
(define-syntax run
  (syntax-rules (any bind same getter setter test view pair items field both either neither
                 repeat search null?)
    ((_ (any) subject place success failure) success)
    ((_ (bind variable) subject place success failure) (let ((variable subject)) success))
    ((_ (getter variable) subject (read . write) success failure)
     (let ((variable (lambda () read))) success))
    ((_ (setter variable) subject (read write ...) success failure)
     (let ((variable (lambda (x) (write ... x)))) success))
    ((_ (same expression) subject place success failure)
     (if (equal? subject expression) success failure))
    ((_ (test predicate) subject place success failure) (if (predicate subject) success failure))

    ((_ (view procedure plan) subject place success failure)
     (let ((part (procedure subject)))
       (run plan part (part set! part) success failure)))
    ((_ (pair first rest) subject place success failure)
     (if (pair? subject)
         (let ((a (%car subject)) (d (%cdr subject)))
           (run first a ((car subject) set-car! subject)
                (run rest d ((cdr subject) set-cdr! subject) success failure)
                failure))
         failure))
    ((_ (items plan) subject place success failure)
     (if (vector? subject) (run-items plan subject 0 success failure) failure))
    ((_ (field type key plan) subject place success failure)
     (let ((part ((%record-procedure type accessor key) subject)))
       (run plan part
            (((%record-procedure type accessor key) subject)
             (%record-procedure type mutator key) subject)
            success failure)))

    ((_ (both first second) subject place success failure)
     (run first subject place (run second subject place success failure) failure))
    ((_ (either first second (variable ...)) subject place success failure)
     (let* ((join (lambda (variable ...) success))
            (otherwise (lambda () (run second subject place (join variable ...) failure))))
       (run first subject place (join variable ...) (otherwise))))
    ((_ (neither plan) subject place success failure)
     (if (run plan subject place #t #f) failure success))

    ;; A variable that takes all the rest of a list needs no copy.
    ((_ (repeat (0 #f) (bind variable) variables (test null?)) subject place success failure)
     (if (list? subject) (let ((variable subject)) success) failure))
    ((_ (repeat bounds item variables tail) subject place . exits)
     (name-lists variables () (repeat-in-list bounds item tail subject . exits)))
    ((_ (search step variables goal) subject place . exits)
     (name-lists variables () (search-tree step goal subject . exits)))))

;; Runs the plan for a list on the items of a vector, from an index on.
(define-syntax run-items
  (syntax-rules (pair test null? repeat)
    ((_ (test null?) v k success failure) (if (fx= k (vector-length v)) success failure))
    ((_ (pair first rest) v k success failure)
     (if (fx< k (vector-length v))
         (let ((item (vector-ref v k)) (next (fx+ k 1)))
           (run first item ((vector-ref v k) vector-set! v k)
                (run-items rest v next success failure)
                failure))
         failure))
    ((_ (repeat bounds item variables tail) . context)
     (name-lists variables () (repeat-in-vector bounds item tail . context)))
    ((_ plan v k success failure)
     (let ((rest (vector->list v k)))
       (run plan rest (rest set! rest) success failure)))))

;; Names a list for each variable, in which a loop gathers its values.
(define-syntax name-lists
  (syntax-rules ()
    ((_ (variable rest ...) (named ...) then)
     (name-lists (rest ...) ((variable gathered) named ...) then))
    ((_ () named (then . operands)) (then named . operands))))

(define-inline (within? count least most) (and (<= least count) (or (not most) (<= count most))))

(define-syntax repeat-in-list
  (syntax-rules ()
    ((_ ((variable gathered) ...) (least most) item tail subject success failure)
     (let ((count (- (count-pairs subject) (pairs-in tail))))
       (if (within? count least most)
           (let loop ((rest subject) (left count) (gathered '()) ...)
             (if (zero? left)
                 (let ((variable (reverse gathered)) ...)
                   (run tail rest (rest set! rest) success failure))
                 (let ((x (car rest)))
                   (run item x ((car rest) set-car! rest)
                        (loop (cdr rest) (- left 1) (cons variable gathered) ...)
                        failure))))
           failure)))))

(define-syntax repeat-in-vector
  (syntax-rules ()
    ((_ ((variable gathered) ...) (least most) item tail v start success failure)
     (let ((end (fx- (vector-length v) (pairs-in tail))))
       (if (within? (fx- end start) least most)
           (let loop ((k start) (gathered '()) ...)
             (if (fx< k end)
                 (let ((x (vector-ref v k)))
                   (run item x ((vector-ref v k) vector-set! v k)
                        (loop (fx+ k 1) (cons variable gathered) ...)
                        failure))
                 (let ((variable (reverse gathered)) ...)
                   (run-items tail v end success failure))))
           failure)))))

(define-syntax pairs-in
  (syntax-rules (pair repeat)
    ((_ (pair first rest)) (fx+ 1 (pairs-in rest)))
    ((_ (repeat . parts)) (syntax-error "match: a list may have only one ellipsis"))
    ((_ plan) 0)))

;; Gives -1 for a circular list, which no repetition matches.
(define (count-pairs x) (walk-pairs next (rest x count) () (next) count -1))

;; Looks depth first for the goal, among the later items of each list whose first item is a step.
(define-syntax search-tree
  (syntax-rules ()
    ((_ ((variable gathered) ...) step goal subject success failure)
     (let visit ((tree subject) (give-up (lambda () failure)) (gathered '()) ...)
       (define (descend)
         (if (pair? tree)
             (let ((head (car tree)))
               (run step head ((car tree) set-car! tree)
                    (let each ((rest (cdr tree)))
                      (if (pair? rest)
                          (visit (car rest) (lambda () (each (cdr rest)))
                                 (cons variable gathered) ...)
                          (give-up)))
                    (give-up)))
             (give-up)))
       (run goal tree (tree set! tree)
            (let ((variable (reverse gathered)) ...) success)
            (descend))))))
