(define-library (rnrs io ports)
  (same-as (ingot io-conditions)
           (only (ingot conditions)
                 &i/o-decoding make-i/o-decoding-error i/o-decoding-error?
                 &i/o-encoding make-i/o-encoding-error i/o-encoding-error? i/o-encoding-error-char)
           (only (ingot ports)
                 eof-object eof-object? port? textual-port? input-port? output-port? close-port
                 call-with-port flush-output-port
                 current-input-port current-output-port current-error-port)
           (except (ingot custom-ports)
                   at-line-start? make-device open-device supply-text! hand-over
                   check-open underlying-port join-ports)
           (except (ingot transcoders) transcoder? check-transcoder)
           (ingot file-ports) (ingot r6rs-ports)))
