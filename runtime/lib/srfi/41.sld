;; Streams: lists whose items and tails are worked out when they are first needed.
;;
;; A stream holds a promise of a node, or of #f at its end. A node holds a promise of its item, and
;; the stream that follows. Since `delay-force` is a loop, a stream can skip any number of items
;; without deepening the stack.
(define-library (srfi 41)
  (export stream-null stream-cons stream? stream-null? stream-pair? stream-car stream-cdr
          stream-lambda

          define-stream list->stream port->stream stream stream->list stream-append stream-concat
          stream-constant stream-drop stream-drop-while stream-filter stream-fold stream-for-each
          stream-from stream-iterate stream-length stream-let stream-map stream-match stream-of
          stream-range stream-ref stream-reverse stream-scan stream-take stream-take-while
          stream-unfold stream-unfolds stream-zip)
  (import (scheme base) (scheme lazy) (ingot core) (ingot checks) (ingot ranges))
  (begin
    (define-record-type <stream>
      (make-stream promise)
      stream?
      (promise promise-of))

    (define-record-type node
      (make-node promise rest)
      #f
      (promise item-promise)
      (rest node-rest))

    (define-inline (check-stream who x)
      (if (stream? x) x (fail-in who "not a stream" x)))

    (define-inline (open stream) (force (promise-of stream)))
    (define-inline (node-item node) (force (item-promise node)))
    (define-inline (link promise rest) (make-stream (make-promise (make-node promise rest))))

    ;; The stream that the body will give.
    (define-syntax later
      (syntax-rules ()
        ((_ who body ...)
         (make-stream (delay-force (promise-of (check-stream who (let () body ...))))))))

    ;; Syntax

    (define stream-null (make-stream (make-promise #f)))

    (define-syntax stream-cons
      (syntax-rules ()
        ((_ item rest) (link (delay item) (later 'stream-cons rest)))))

    (define-syntax stream
      (syntax-rules ()
        ((_ item ...) (promises->stream (list (delay item) ...)))))

    (define (promises->stream promises)
      (do ((rest (reverse promises) (cdr rest))
           (result stream-null (link (car rest) result)))
          ((null? rest) result)))

    (define-syntax stream-lambda
      (syntax-rules ()
        ((_ formals first rest ...) (lambda formals (later 'stream-lambda first rest ...)))))

    (define-syntax define-stream
      (syntax-rules ()
        ((_ (name . formals) first rest ...)
         (define (name . formals) (later 'name first rest ...)))))

    (define-syntax stream-let
      (syntax-rules ()
        ((_ name ((variable initial) ...) first rest ...)
         (let name ((variable initial) ...) (later 'stream-let first rest ...)))))

    (define-syntax stream-match
      (syntax-rules ()
        ((_ subject clause ...)
         (let ((whole (check-stream 'stream-match subject)))
           (try-clauses whole clause ...)))))

    (define-syntax try-clauses
      (syntax-rules ()
        ((_ whole) (fail-in 'stream-match "no clause matches" whole))
        ((_ whole (pattern result) clause ...) (try-clauses whole (pattern #t result) clause ...))
        ((_ whole (pattern fender result) clause ...)
         (let ((otherwise (lambda () (try-clauses whole clause ...))))
           (match-pattern whole pattern () (if fender result (otherwise)) (otherwise))))
        ((_ whole other clause ...)
         (syntax-error "stream-match: expected (pattern [fender] expression), found" other))))

    ;; No item is worked out until the whole shape has matched.
    (define-syntax match-pattern
      (syntax-rules (_)
        ((match rest () bindings success failure)
         (if (open rest) failure (let bindings success)))
        ((match rest _ bindings success failure) (let bindings success))
        ((match rest (_ . more) bindings success failure)
         (let ((node (open rest)))
           (if node (match-pattern (node-rest node) more bindings success failure) failure)))
        ((match rest (variable . more) (binding ...) success failure)
         (let ((node (open rest)))
           (if node
               (match-pattern (node-rest node) more (binding ... (variable (node-item node)))
                              success failure)
               failure)))
        ((match rest variable (binding ...) success failure)
         (let (binding ... (variable rest)) success))))

    (define-syntax stream-of
      (syntax-rules ()
        ((_ item clause ...) (comprehend item stream-null clause ...))))

    ;; The items that the clauses give, followed by the stream `rest`.
    (define-syntax comprehend
      (syntax-rules (in is)
        ((_ item rest) (stream-cons item rest))
        ((_ item rest (variable in source) clause ...)
         (let loop ((remaining (check-stream 'stream-of source)))
           (at-node (node remaining)
             (let ((variable (node-item node)))
               (comprehend item (loop (node-rest node)) clause ...))
             rest)))
        ((_ item rest (variable is value) clause ...)
         (let ((variable value))
           (comprehend item rest clause ...)))
        ((_ item rest test clause ...) (if test (comprehend item rest clause ...) rest))))

    ;; A stream that, when it is needed, opens another and chooses by whether that has a node.
    (define-syntax at-node
      (syntax-rules ()
        ((_ (node source) if-node) (at-node (node source) if-node stream-null))
        ((_ (node source) if-node if-null)
         (make-stream (delay-force (promise-of (let ((node (open source)))
                                                 (if node if-node if-null))))))))

    ;; Taking streams apart

    (define (stream-pair? x) (and (stream? x) (open x) #t))
    (define (stream-null? x) (and (stream? x) (not (open x))))

    (define-inline (first-node who stream)
      (or (open (check-stream who stream))
          (fail-in who "the stream is empty" stream)))

    (define-inline (stream-car stream) (node-item (first-node 'stream-car stream)))
    (define-inline (stream-cdr stream) (node-rest (first-node 'stream-cdr stream)))

    (define-syntax fold-nodes
      (syntax-rules ()
        ((_ who (node source) (state initial) step)
         (let loop ((node (open (check-stream who source))) (state initial))
           (if node
               (let ((state step))
                 (loop (open (node-rest node)) state))
               state)))))

    (define (stream-length stream)
      (fold-nodes 'stream-length (node stream) (count 0)
        (fx+ count 1)))

    (define (stream-fold f seed stream)
      (check-procedure 'stream-fold f)
      (fold-nodes 'stream-fold (node stream) (state seed)
        (f state (node-item node))))

    (define stream->list
      (case-lambda
        ((stream)
         (reverse (fold-nodes 'stream->list (node stream) (items '())
                    (cons (node-item node) items))))
        ((count stream)
         (stream->list (stream-take (check-length 'stream->list count)
                                    (check-stream 'stream->list stream))))))

    (define (stream-ref stream index)
      (let loop ((left (check-length 'stream-ref index))
                 (node (open (check-stream 'stream-ref stream))))
        (cond ((not node) (fail-in 'stream-ref "index out of range" index))
              ((fx= left 0) (node-item node))
              (else (loop (fx- left 1) (open (node-rest node)))))))

    ;; Making streams

    (define (list->stream items)
      (list-length 'list->stream items)
      (promises->stream (map (lambda (item) (delay item)) items)))

    (define (port->stream #!optional port)
      (let ((port (default port (current-input-port))))
        (unless (input-port? port)
          (fail-in 'port->stream "not an input port" port))
        (stream-let loop ()
          (let ((c (read-char port)))
            (if (eof-object? c) stream-null (link (make-promise c) (loop)))))))

    (define (stream-constant . items)
      (if (null? items)
          stream-null
          (letrec ((cycle (stream-append (list->stream items) (later 'stream-constant cycle))))
            cycle)))

    (define (stream-unfold item continue? successor seed)
      (check-procedures 'stream-unfold item continue? successor)
      (stream-let loop ((seed seed))
        (if (continue? seed)
            (stream-cons (item seed) (loop (successor seed)))
            stream-null)))

    (define (stream-iterate successor seed)
      (check-procedure 'stream-iterate successor)
      (let loop ((seed seed))
        (stream-cons seed (loop (successor seed)))))

    (define (stream-from first #!optional step)
      (let ((step (check-number 'stream-from (default step 1))))
        (stream-iterate (lambda (x) (+ x step)) (check-number 'stream-from first))))

    (define (stream-range first past #!optional step)
      (check-number 'stream-range first)
      (check-number 'stream-range past)
      (let ((step (check-number 'stream-range (default step (if (< first past) 1 -1)))))
        (let loop ((x first))
          (if (if (positive? step) (< x past) (> x past))
              (stream-cons x (loop (+ x step)))
              stream-null))))

    (define (stream-unfolds step seed)
      (define (rows-from seed)
        (let-values (((seed . row) (step seed)))
          (stream-cons row (rows-from seed))))
      (define (column rows k)
        (at-node (node rows)
          (let ((outcome (list-ref (node-item node) k)))
            (cond ((pair? outcome) (stream-cons (car outcome) (column (node-rest node) k)))
                  ((null? outcome) stream-null)
                  ((not outcome) (column (node-rest node) k))
                  (else (fail-in 'stream-unfolds "not (value), () or #f" outcome))))))
      (check-procedure 'stream-unfolds step)
      (let ((rows (rows-from seed)))
        (apply values (fold-range-right (k 0 (length (stream-car rows))) (columns '())
                        (cons (column rows k) columns)))))

    ;; Streams from streams. Those that only move items do not work them out.

    (define (append-two front back)
      (at-node (node front)
        (link (item-promise node) (append-two (node-rest node) back))
        back))

    (define (check-streams who streams)
      (for-each (lambda (stream) (check-stream who stream)) streams)
      streams)

    (define (stream-append . streams)
      (let join ((streams (check-streams 'stream-append streams)))
        (cond ((null? streams) stream-null)
              ((null? (cdr streams)) (car streams))
              (else (append-two (car streams) (join (cdr streams)))))))

    (define (stream-concat streams)
      (let loop ((streams (check-stream 'stream-concat streams)))
        (at-node (node streams)
          (append-two (check-stream 'stream-concat (node-item node)) (loop (node-rest node))))))

    (define (stream-take count stream)
      (let loop ((left (check-length 'stream-take count))
                 (stream (check-stream 'stream-take stream)))
        (if (fx= left 0)
            stream-null
            (at-node (node stream)
              (link (item-promise node) (loop (fx- left 1) (node-rest node)))))))

    (define (stream-drop count stream)
      (let loop ((left (check-length 'stream-drop count))
                 (stream (check-stream 'stream-drop stream)))
        (if (fx= left 0)
            stream
            (at-node (node stream)
              (loop (fx- left 1) (node-rest node))))))

    ;; Defines `name` by what it gives at an item that passes the test, and at one that does not.
    (define-syntax define-selection
      (syntax-rules ()
        ((_ name (loop node stream) if-passes if-fails)
         (define (name passes? stream)
           (check-procedure 'name passes?)
           (let loop ((stream (check-stream 'name stream)))
             (at-node (node stream)
               (if (passes? (node-item node)) if-passes if-fails)))))))

    (define-selection stream-filter (loop node stream)
      (link (item-promise node) (loop (node-rest node)))
      (loop (node-rest node)))

    (define-selection stream-take-while (loop node stream)
      (link (item-promise node) (loop (node-rest node)))
      stream-null)

    (define-selection stream-drop-while (loop node stream)
      (loop (node-rest node))
      stream)

    (define (stream-reverse stream)
      (check-stream 'stream-reverse stream)
      (later 'stream-reverse
        (fold-nodes 'stream-reverse (node stream) (result stream-null)
          (link (item-promise node) result))))

    (define (stream-scan f seed stream)
      (check-procedure 'stream-scan f)
      (let loop ((state seed) (stream (check-stream 'stream-scan stream)))
        (link (delay state)
              (at-node (node stream)
                (loop (f state (node-item node)) (node-rest node))))))

    ;; Walking several streams in step

    ;; The first nodes of the streams, or #f if one has none.
    (define (open-all streams)
      (if (null? streams)
          '()
          (let* ((node (open (car streams)))
                 (others (and node (open-all (cdr streams)))))
            (and others (cons node others)))))

    (define (map-streams who f streams)
      (check-procedure who f)
      (stream-let loop ((streams (check-streams who streams)))
        (let ((nodes (open-all streams)))
          (if nodes
              (link (delay (apply f (map node-item nodes))) (loop (map node-rest nodes)))
              stream-null))))

    (define (stream-zip stream . others) (map-streams 'stream-zip list (cons stream others)))

    (define stream-map
      (case-lambda
        ((f stream)
         (check-procedure 'stream-map f)
         (let loop ((stream (check-stream 'stream-map stream)))
           (at-node (node stream)
             (link (delay (f (node-item node))) (loop (node-rest node))))))
        ((f stream . others) (map-streams 'stream-map f (cons stream others)))))

    (define (stream-for-each f stream . others)
      (check-procedure 'stream-for-each f)
      (let loop ((nodes (open-all (check-streams 'stream-for-each (cons stream others)))))
        (when nodes
          (apply f (map node-item nodes))
          (loop (open-all (map node-rest nodes))))))))
