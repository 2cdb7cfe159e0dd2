;; Closures and strings: patterns compiled to backtracking matchers. Prints how many of some
;; random words each pattern matches.
(import (scheme base) (scheme write))

;; A matcher takes a text and a position, and gives whether the rest of the text matches.
(define (matcher pattern then)
  (cond ((char? pattern)
         (lambda (text k)
           (and (< k (string-length text))
                (char=? (string-ref text k) pattern)
                (then text (+ k 1)))))
        ((string? pattern) (matcher (cons 'all (string->list pattern)) then))
        ((eq? pattern 'any)
         (lambda (text k) (and (< k (string-length text)) (then text (+ k 1)))))
        (else
         (case (car pattern)
           ((all) (let chain ((parts (cdr pattern)))
                    (if (null? parts) then (matcher (car parts) (chain (cdr parts))))))
           ((either) (let ((choices (map (lambda (part) (matcher part then)) (cdr pattern))))
                       (lambda (text k)
                         (let try ((choices choices))
                           (and (pair? choices)
                                (or ((car choices) text k) (try (cdr choices))))))))
           ((many) (letrec ((again (lambda (text k) (or (once text k) (then text k))))
                            (once (matcher (cadr pattern) (lambda (text k) (again text k)))))
                     again))
           (else (error "not a pattern" pattern))))))

(define seed 5)
(define (next-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (random-word)
  (let ((word (make-string (+ 10 (next-below 30)))))
    (do ((k 0 (+ k 1))) ((= k (string-length word)) word)
      (string-set! word k (string-ref "abc" (next-below 3))))))

(define words
  (do ((k 0 (+ k 1)) (words '() (cons (random-word) words))) ((= k 150000) words)))

(define (count-matches pattern)
  (let ((matches? (matcher pattern (lambda (text k) (= k (string-length text))))))
    (do ((rest words (cdr rest))
         (count 0 (if (matches? (car rest) 0) (+ count 1) count)))
        ((null? rest) count))))

(write (map count-matches
            '((all (many any) "abc" (many any) "cba" (many any))
              (all (many (either "ab" "bc" #\a #\c)) #\b)
              (all (many any) (either "aaaa" "bbbb" "cccc") (many any))
              (all (many any) #\a (many any) #\b (many any) "ccc"))))
(newline)
