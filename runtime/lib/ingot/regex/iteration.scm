;; All the matches in a text, and replacing them.

(define-inline (empty-match? match) (= (start-of match 0) (end-of match 0)))

;; The previous match is #f at first. After an empty one, the next must not be the same again.
(define (next-match who regexp text start end previous)
  (run who regexp text start end
       (if previous (end-of previous 0) start)
       (if (and previous (empty-match? previous)) onward-mode search-mode)))

;; Both procedures take the end of the previous match first.
(define (fold-matches who regexp text start end step state finish)
  (let loop ((previous #f) (from start) (state state))
    (let ((match (next-match who regexp text start end previous)))
      (if match
          (loop match (end-of match 0) (step from match state))
          (finish from state)))))

(define (regexp-fold re kons knil text #!optional finish start end)
  (let ((finish (default finish (lambda (from match text state) state))))
    (check-procedures 'regexp-fold kons finish)
    (with-subject 'regexp-fold (re text start end)
      (fold-matches 'regexp-fold re text start end
                    (lambda (from match state) (kons from match text state))
                    knil
                    (lambda (from state) (finish from #f text state))))))

;; Calls `(step from match pieces)` for each match that is not empty, where `from` is the end of the
;; previous such match. Then `(finish from pieces)` adds the last, and the list is put in order.
(define (gather-pieces who regexp text start end step finish)
  (let loop ((previous #f) (from start) (pieces '()))
    (let ((match (next-match who regexp text start end previous)))
      (cond ((not match) (reverse (finish from pieces)))
            ((empty-match? match) (loop match from pieces))
            (else (loop match (end-of match 0) (step from match pieces)))))))

(define (text-before match from) (substring (match-text match) from (start-of match 0)))

(define (regexp-extract re text #!optional start end)
  (with-subject 'regexp-extract (re text start end)
    (gather-pieces 'regexp-extract re text start end
                   (lambda (from match pieces) (cons (text-of match 0) pieces))
                   (lambda (from pieces) pieces))))

(define (regexp-split re text #!optional start end)
  (with-subject 'regexp-split (re text start end)
    (gather-pieces 'regexp-split re text start end
                   (lambda (from match pieces) (cons (text-before match from) pieces))
                   (lambda (from pieces) (cons (substring text from end) pieces)))))

(define (regexp-partition re text #!optional start end)
  (with-subject 'regexp-partition (re text start end)
    (gather-pieces 'regexp-partition re text start end
                   (lambda (from match pieces)
                     (cons (text-of match 0) (cons (text-before match from) pieces)))
                   (lambda (from pieces)
                     (if (and (= from end) (pair? pieces))
                         pieces
                         (cons (substring text from end) pieces))))))

;; Replacing

;; Gives the parts of a substitution as a list. A fault shows even if nothing matches.
(define (substitution-parts who regexp substitution)
  (define (check part)
    (unless (or (string? part)
                (procedure? part)
                (memq part '(pre post))
                (assq part (regexp-names regexp))
                (and (%is part fixnum)
                     (<= 0 part (%primitive regex_group_count (regexp-pattern regexp)))))
      (fail-in who "not a string or a submatch of the regexp" part)))
  (let ((parts (if (list? substitution) substitution (list substitution))))
    (for-each check parts)
    parts))

;; Adds to pieces that are in reverse order.
(define (substitute who parts match start end pieces)
  (define (text-for part)
    (cond ((string? part) part)
          ((procedure? part) (check-text who (part match)))
          ((eq? part 'pre) (text-before match start))
          ((eq? part 'post) (substring (match-text match) (end-of match 0) end))
          (else (or (text-of match (group-of who match part)) ""))))
  (do ((parts parts (cdr parts))
       (pieces pieces (cons (text-for (car parts)) pieces)))
      ((null? parts) pieces)))

(define (join-reversed pieces) (%primitive text_join (reverse pieces)))

(define (regexp-replace re text substitution #!optional start end count)
  (with-subject 'regexp-replace (re text start end)
    (let ((parts (substitution-parts 'regexp-replace re substitution)))
      (let loop ((previous #f) (count (check-length 'regexp-replace (default count 0))))
        (let ((match (next-match 'regexp-replace re text start end previous)))
          (cond ((not match) (substring text start end))
                ((> count 0) (loop match (- count 1)))
                (else (join-reversed (cons (substring text (end-of match 0) end)
                                           (substitute 'regexp-replace parts match start end
                                                       (list (text-before match start))))))))))))

(define (regexp-replace-all re text substitution #!optional start end)
  (with-subject 'regexp-replace-all (re text start end)
    (let ((parts (substitution-parts 'regexp-replace-all re substitution)))
      (fold-matches 'regexp-replace-all re text start end
                    (lambda (from match pieces)
                      (substitute 'regexp-replace-all parts match start end
                                  (cons (text-before match from) pieces)))
                    '()
                    (lambda (from pieces)
                      (join-reversed (cons (substring text from end) pieces)))))))
