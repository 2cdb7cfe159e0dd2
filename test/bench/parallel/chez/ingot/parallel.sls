;; `parallel-map` over Chez Scheme's threads: one for each core, which take items in turn.
(library (ingot parallel)
  (export parallel-map)
  (import (chezscheme))

  (define core-count
    (let-values (((in out errors id) (open-process-ports "nproc" 'block (native-transcoder))))
      (read out)))

  (define (parallel-map f list)
    (let ((items (list->vector list)) (lock (make-mutex)) (next 0))
      (define (work)
        (let ((k (with-mutex lock (set! next (+ next 1)) (- next 1))))
          (when (< k (vector-length items))
            (vector-set! items k (f (vector-ref items k)))
            (work))))
      (let ((threads (map (lambda (k) (fork-thread work)) (iota (- core-count 1)))))
        (work)
        (for-each thread-join threads)
        (vector->list items)))))
