;; Work on every core, and bounded channels between threads.
(define-library (ingot parallel)
  (export parallel-map parallel-vector-map parallel-for-each core-count
          make-channel channel? channel-send! channel-receive! channel-close!)
  (import (ingot core) (ingot checks) (ingot per-thread) (ingot threads) (scheme base)
          (only (ingot dynamic) call-in-extent))
  (include "parallel/pool.scm" "parallel/channels.scm"))
