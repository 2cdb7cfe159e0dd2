;; Comparing lists, and lists as sets. The equality need not be symmetric: its first argument comes
;; from the earlier list.

(define (check-sets who same? lists)
  (check-procedure who same?)
  (for-each (lambda (list) (list-length who list)) lists)
  lists)

(define (neighbours-hold? holds? lists)
  (or (null? lists) (every holds? lists (cdr lists))))

(define (list= same? . lists)
  (neighbours-hold? (lambda (as bs)
                      (and (= (length as) (length bs)) (every same? as bs) #t))
                    (check-sets 'list= same? lists)))

(define (subset? same? as bs)
  (not (any (lambda (a) (not (member a bs same?))) as)))

(define (lset<= same? . lists)
  (neighbours-hold? (lambda (as bs) (subset? same? as bs))
                    (check-sets 'lset<= same? lists)))

(define (lset= same? . lists)
  (neighbours-hold? (lambda (as bs)
                      (and (subset? same? as bs) (subset? (lambda (b a) (same? a b)) bs as)))
                    (check-sets 'lset= same? lists)))

(define (lset-adjoin same? set . items)
  (adjoin-all 'lset-adjoin (check-procedure 'lset-adjoin same?) set items))

(define (lset-union same? . lists)
  (fold (lambda (items set)
          (if (null? set) items (adjoin-all 'lset-union same? set items)))
        '()
        (check-sets 'lset-union same? lists)))

(define (in-any? same? x sets)
  (any (lambda (set) (member x set same?)) sets))

(define (lset-intersection same? set . others)
  (check-sets 'lset-intersection same? others)
  (keep 'lset-intersection (x set) (every (lambda (other) (member x other same?)) others)))

(define (lset-difference same? set . others)
  (check-sets 'lset-difference same? others)
  (keep 'lset-difference (x set) (not (in-any? same? x others))))

(define (lset-diff+intersection same? set . others)
  (check-sets 'lset-diff+intersection same? others)
  (divide 'lset-diff+intersection (x set) (not (in-any? same? x others))))

(define (lset-xor same? . lists)
  (reduce (lambda (bs as)
            (append-reverse (lset-difference same? as bs) (lset-difference same? bs as)))
          '()
          (check-sets 'lset-xor same? lists)))
