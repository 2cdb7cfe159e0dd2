;; Ports whose work is done by procedures: the program's own, or those of a transcoder.
;;
;; A primitive never calls the program, so it is given a *stand-in*: a port in memory. That for input
;; is first supplied with all that the primitive will need. That for output is emptied as soon as the
;; primitive is done, so nothing waits in a custom port when the program ends.
(define-library (ingot custom-ports)
  (export make-custom-binary-input-port make-custom-binary-output-port
          make-custom-binary-input/output-port
          make-custom-textual-input-port make-custom-textual-output-port
          make-custom-textual-input/output-port
          port-position set-port-position! port-has-port-position? port-has-set-port-position!?
          output-port-buffer-mode port-transcoder at-line-start?
          make-device open-device supply-text! hand-over check-open underlying-port join-ports)
  (import (ingot core) (ingot checks) (ingot ports) (ingot read-ahead) (scheme base)
          (only (ingot per-thread) threaded? make-library-lock with-library-lock
                try-with-library-lock)
          (only (ingot conditions) condition make-who-condition make-message-condition
                make-i/o-invalid-position-error make-i/o-port-error))
  (include "custom-ports/devices.scm" "custom-ports/properties.scm" "custom-ports/makers.scm"))
