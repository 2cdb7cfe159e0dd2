;; Procedures made by leaving holes in a call. `<>` and `<...>` match while they are unbound.
(define-library (srfi 26)
  (export cut cute)
  (import (scheme base))
  (begin
    ;; Moves the operands into the call one at a time. `time` is `early` if those that are not holes
    ;; are evaluated once, before the procedure is made.
    (define-syntax fill-holes
      (syntax-rules (<> <...> early)
        ((_ time () parameters call) (lambda parameters call))
        ((_ time (<...>) (parameter ...) call)
         (lambda (parameter ... . rest) (apply-with rest call)))
        ((_ time (<...> . operands) parameters call)
         (syntax-error "<...> must be the last operand"))
        ((_ time (<> . operands) (parameter ...) (part ...))
         (fill-holes time operands (parameter ... hole) (part ... hole)))
        ((_ early (operand . operands) parameters (part ...))
         (let ((value operand))
           (fill-holes early operands parameters (part ... value))))
        ((_ time (operand . operands) parameters (part ...))
         (fill-holes time operands parameters (part ... operand)))))

    (define-syntax apply-with
      (syntax-rules ()
        ((_ rest ()) (syntax-error "<...> cannot stand for the procedure"))
        ((_ rest (part ...)) (apply part ... rest))))

    (define-syntax cut
      (syntax-rules ()
        ((_ operator operand ...) (fill-holes late (operator operand ...) () ()))))

    (define-syntax cute
      (syntax-rules ()
        ((_ operator operand ...) (fill-holes early (operator operand ...) () ()))))))
