(define-library (scheme repl)
  (export interaction-environment)
  (import (ingot eval)))
