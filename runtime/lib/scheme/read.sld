(define-library (scheme read)
  (export read)
  (import (ingot ports)))
