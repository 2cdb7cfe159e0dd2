(define-library (scheme eval)
  (export environment eval)
  (import (ingot eval)))
