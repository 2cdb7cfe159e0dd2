(define-library (scheme load)
  (export load)
  (import (ingot eval)))
