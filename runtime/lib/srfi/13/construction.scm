;; Making strings from lists and from other strings.

(define-inline (string-null? s) (fx= (checked-size 'string-null? s) 0))

(define-inline (string-tabulate f length)
  (check-procedure 'string-tabulate f)
  (let ((s (make-string (check-length 'string-tabulate length))))
    (do-range (k 0 length)
      (put! s k (check-char 'string-tabulate (f k))))
    s))

(define (reverse-chars who chars)
  (let* ((length (list-length who chars))
         (s (make-string length)))
    (fold-range-right (k 0 length) (rest chars)
      (begin (put! s k (check-char who (car rest)))
             (cdr rest)))
    s))

(define (reverse-list->string chars) (reverse-chars 'reverse-list->string chars))

;; Gives the characters with the last one first, and the final string.
(define (unfold-chars who stop? item successor seed make-final)
  (check-procedures who stop? item successor)
  (let loop ((seed seed) (chars '()))
    (cond ((not (stop? seed))
           (let ((chars (cons (check-char who (item seed)) chars)))
             (loop (successor seed) chars)))
          (make-final (values chars (check-text who ((check-procedure who make-final) seed))))
          (else (values chars "")))))

(define (string-unfold stop? item successor seed #!optional base make-final)
  (let-values (((chars final)
                (unfold-chars 'string-unfold stop? item successor seed (default make-final #f))))
    (string-append (check-text 'string-unfold (default base ""))
                   (reverse-list->string chars)
                   final)))

(define (string-unfold-right stop? item successor seed #!optional base make-final)
  (define who 'string-unfold-right)
  (let-values (((chars final) (unfold-chars who stop? item successor seed (default make-final #f))))
    (string-append final (list->string chars) (check-text who (default base "")))))

;; Joining

(define (check-strings who strings)
  (walk-list who next (rest strings) ()
    (begin (check-text who (%car rest))
           (next))
    strings))

(define-inline (join strings) (%primitive text_join strings))

(define (string-concatenate strings) (join (check-strings 'string-concatenate strings)))

(define (string-concatenate-reverse strings #!optional final end)
  (define who 'string-concatenate-reverse)
  (let* ((final (default final ""))
         (length (checked-size who final)))
    (join (reverse (cons (slice final 0 (check-bound who (default end length) length))
                         (check-strings who strings))))))

(define (string-join strings #!optional delimiter grammar)
  (let* ((delimiter (check-text 'string-join (default delimiter " ")))
         (grammar (default grammar 'infix))
         (prefixed (do ((rest (reverse (check-strings 'string-join strings)) (cdr rest))
                        (pieces (if (eq? grammar 'suffix) (list delimiter) '())
                                (cons delimiter (cons (car rest) pieces))))
                       ((null? rest) pieces))))
    (case grammar
      ((prefix) (join prefixed))
      ((infix suffix) (join (if (null? prefixed) '() (cdr prefixed))))
      ((strict-infix)
       (when (null? strings)
         (fail-in 'string-join "the strict-infix grammar cannot join" strings))
       (join (cdr prefixed)))
      (else (fail-in 'string-join "not infix, strict-infix, prefix or suffix" grammar)))))

(define (string-replace s replacement start end #!optional from to)
  (with-substring 'string-replace (s start end)
    (with-substring 'string-replace (replacement from to)
      (string-append (slice s 0 start) (slice replacement from to) (string-copy s end)))))

;; Selecting

(define (substring/shared s start #!optional end)
  (with-substring 'substring/shared (s start end)
    (slice s start end)))

(define-syntax define-selection
  (syntax-rules ()
    ((_ (name count length) start end)
     (define (name s count)
       (let* ((length (checked-size 'name s))
              (count (check-bound 'name count length)))
         (slice s start end))))))

(define-selection (string-take count length) 0 count)
(define-selection (string-drop count length) count length)
(define-selection (string-take-right count length) (fx- length count) length)
(define-selection (string-drop-right count length) 0 (fx- length count))

(define (padding who length fill)
  (make-string (check-length who length) (check-char who (default fill #\space))))

(define (string-pad s length #!optional fill start end)
  (with-substring 'string-pad (s start end)
    (let* ((result (padding 'string-pad length fill))
           (kept (fx-min (fx- end start) length)))
      (string-copy! result (fx- length kept) s (fx- end kept) end)
      result)))

(define (string-pad-right s length #!optional fill start end)
  (with-substring 'string-pad-right (s start end)
    (let ((result (padding 'string-pad-right length fill)))
      (string-copy! result 0 s start (fx-min end (fx+ start length)))
      result)))

(define (replicate who s from to start end)
  (define (check-index x)
    (if (exact-integer? x) x (fail-in who "not an index" x)))
  (with-substring who (s start end)
    (let* ((period (fx- end start))
           (from (check-index from))
           (length (check-length who (if (%is to absent) period (- (check-index to) from)))))
      (when (and (fx= period 0) (fx< 0 length))
        (fail-in who "an empty substring cannot fill this length" length))
      (string-tabulate (lambda (k) (string-ref s (+ start (modulo (+ from k) period)))) length))))

(define (xsubstring s from #!optional to start end) (replicate 'xsubstring s from to start end))

(define (string-xcopy! target at s from #!optional to start end)
  (let ((copy (replicate 'string-xcopy! s from to start end))
        (first (%absent))
        (last (%absent)))
    (with-copy-range 'string-xcopy! (at first last)
        (checked-size 'string-xcopy! target) (string-length copy)
      (string-copy! target at copy))))

;; Changing a range, in place or in a copy

(define-syntax define-change
  (syntax-rules ()
    ((_ name name! change!)
     (begin
       (define (name! s #!optional start end)
         (with-substring 'name! (s start end)
           (change! s start end)))
       (define (name s #!optional start end)
         (with-substring 'name (s start end)
           (let ((copy (slice s start end)))
             (name! copy)
             copy)))))))

(define-inline (map-range! who f s start end)
  (do-range (k start end)
    (put! s k (check-char who (f (get s k))))))

(define-inline (reverse! s start end) (reverse-range! get put! s start end))
(define-inline (upcase! s start end) (map-range! 'string-upcase char-upcase s start end))
(define-inline (downcase! s start end) (map-range! 'string-downcase char-downcase s start end))

(define (titlecase! s start end)
  (define (cased? c)
    (or (char-lower-case? c) (char-upper-case? c) (not (eq? c (char-downcase c)))))
  (fold-range (k start end) (follows-cased #f)
    (let ((c (get s k)))
      (put! s k (if follows-cased (char-downcase c) (%primitive char_titlecase c)))
      (cased? c)))
  (%unspecified))

(define-change string-reverse string-reverse! reverse!)
(define-change string-upcase string-upcase! upcase!)
(define-change string-downcase string-downcase! downcase!)
(define-change string-titlecase string-titlecase! titlecase!)

;; Ranges in the arguments of the program's own procedures

(define (substring-spec-ok? s start end)
  (and (string? s) (exact-integer? start) (exact-integer? end) (<= 0 start end (string-length s))))

(define (check-substring-spec client s start end)
  (unless (substring-spec-ok? s start end)
    (error "not a valid substring" client s start end)))

(define (string-parse-start+end client s arguments)
  (define (parse #!optional start end . rest)
    (let ((start (default start 0))
          (end (default end (and (string? s) (string-length s)))))
      (check-substring-spec client s start end)
      (values rest start end)))
  (list-length 'string-parse-start+end arguments)
  (apply parse arguments))

(define (string-parse-final-start+end client s arguments)
  (let-values (((rest start end) (string-parse-start+end client s arguments)))
    (unless (null? rest)
      (error "too many arguments after a start and an end" client rest))
    (values start end)))

(define-syntax let-string-start+end
  (syntax-rules ()
    ((_ (start end) client s arguments body ...)
     (let-values (((start end) (string-parse-final-start+end client s arguments))) body ...))
    ((_ (start end rest) client s arguments body ...)
     (let-values (((rest start end) (string-parse-start+end client s arguments))) body ...))))
