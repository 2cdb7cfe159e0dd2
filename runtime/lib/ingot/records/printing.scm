;; Printing the records whose types have writers, and the data around them. The runtime prints all
;; else, and any datum that has a cycle.

;; Gives #f if neither the type nor an ancestor has one.
(define (writer-of type)
  (and type (or (type-writer type) (writer-of (type-parent type)))))

;; Folds over the names and the values of the fields that a record shows, from the root's on.
(define (fold-fields f seed record)
  (let visit ((type (and (record? record) (type-of record))))
    (if type
        (do ((k 0 (fx+ k 1))
             (seed (visit (type-parent type))
                   (f (cadr (vector-ref (type-fields type) k))
                      (field-ref 'write type k record)
                      seed)))
            ((eq? k (own-count type)) seed))
        seed)))

;; Gives `cycle`, or else whether the datum holds such a record. A cycle is found by Brent's method.
(define (survey datum)
  (let walk ((x datum) (mark #f) (depth 1) (found #f))
    (define (enter part found)
      (walk part (if (%primitive fixnum_is_sparse depth) x mark) (fx+ depth 1) found))
    (cond ((or (eq? found 'cycle) (not (%is x pair vector record))) found)
          ((eq? x mark) 'cycle)
          ((pair? x) (enter (cdr x) (enter (car x) found)))
          ((vector? x) (do ((k 0 (fx+ k 1))
                            (found found (enter (vector-ref x k) found)))
                           ((eq? k (vector-length x)) found)))
          ((writer-of (type-of x)) #t)
          (else (fold-fields (lambda (name value found) (enter value found)) found x)))))

;; As the runtime does it.
(define (write-with-fields record port print)
  (write-string "#<" port)
  (write-string (%primitive symbol_to_text (type-name (type-of record))) port)
  (fold-fields (lambda (name value nothing)
                 (write-string " " port)
                 (write-string (%primitive symbol_to_text name) port)
                 (write-string ": " port)
                 (print value port))
               #f
               record)
  (write-string ">" port))

(define (print-with-records datum port print-plainly)
  (define (print x port) (print-with-records x port print-plainly))
  (define (print-rest x)
    (cond ((pair? x) (write-string " " port) (print-part (car x)) (print-rest (cdr x)))
          ((null? x) (write-string ")" port))
          (else (write-string " . " port) (print-part x) (print-rest '()))))
  (define (print-part x)
    (cond ((pair? x) (write-string "(" port) (print-part (car x)) (print-rest (cdr x)))
          ((vector? x) (write-string "#" port) (print-part (vector->list x)))
          ((writer-of (type-of x)) => (lambda (writer) (writer x port print)))
          ((record? x) (write-with-fields x port (lambda (value port) (print-part value))))
          (else (print-plainly x port))))
  (if (eq? (survey datum) #t)
      (print-part datum)
      (print-plainly datum port)))

(define (record-writer type #!optional writer)
  (check-type 'record-writer type)
  (cond ((%is writer absent) (or (writer-of type) write-with-fields))
        (else (set-type-writer! type (check-procedure 'record-writer writer))
              (set-record-printer! print-with-records))))
