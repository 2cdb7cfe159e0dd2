;; Files as constants. The forms themselves are in frontend/scheme/libraries/embedding.cpp.
(define-library (ingot embed)
  (export embed-file embed-text)
  (import (ingot core)))
