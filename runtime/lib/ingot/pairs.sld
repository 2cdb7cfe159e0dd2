;; Pairs, and the compositions of `car` and `cdr`.
(define-library (ingot pairs)
  (export pair? null? cons car cdr set-car! set-cdr!
          caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar
          caaddr cadaar cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar
          cddddr)
  (import (ingot core))
  (begin
    (define-inline (pair? x) (%is x pair))
    (define-inline (null? x) (%is x empty_list))
    (define-inline (cons a d) (%cons a d))
    (define-inline (set-car! p x) (%set-car! (%check p "set-car!: not a pair" pair) x))
    (define-inline (set-cdr! p x) (%set-cdr! (%check p "set-cdr!: not a pair" pair) x))

    (define-syntax follow
      (syntax-rules ()
        ((_ x message) x)
        ((_ x message last step ...) (last (%check (follow x message step ...) message pair)))))

    (define-syntax define-accessor
      (syntax-rules ()
        ((_ name message step ...) (define-inline (name x) (follow x message step ...)))))

    (define-accessor car "car: not a pair" %car)
    (define-accessor cdr "cdr: not a pair" %cdr)
    (define-accessor caar "caar: not a pair" %car %car)
    (define-accessor cadr "cadr: not a pair" %car %cdr)
    (define-accessor cdar "cdar: not a pair" %cdr %car)
    (define-accessor cddr "cddr: not a pair" %cdr %cdr)
    (define-accessor caaar "caaar: not a pair" %car %car %car)
    (define-accessor caadr "caadr: not a pair" %car %car %cdr)
    (define-accessor cadar "cadar: not a pair" %car %cdr %car)
    (define-accessor caddr "caddr: not a pair" %car %cdr %cdr)
    (define-accessor cdaar "cdaar: not a pair" %cdr %car %car)
    (define-accessor cdadr "cdadr: not a pair" %cdr %car %cdr)
    (define-accessor cddar "cddar: not a pair" %cdr %cdr %car)
    (define-accessor cdddr "cdddr: not a pair" %cdr %cdr %cdr)
    (define-accessor caaaar "caaaar: not a pair" %car %car %car %car)
    (define-accessor caaadr "caaadr: not a pair" %car %car %car %cdr)
    (define-accessor caadar "caadar: not a pair" %car %car %cdr %car)
    (define-accessor caaddr "caaddr: not a pair" %car %car %cdr %cdr)
    (define-accessor cadaar "cadaar: not a pair" %car %cdr %car %car)
    (define-accessor cadadr "cadadr: not a pair" %car %cdr %car %cdr)
    (define-accessor caddar "caddar: not a pair" %car %cdr %cdr %car)
    (define-accessor cadddr "cadddr: not a pair" %car %cdr %cdr %cdr)
    (define-accessor cdaaar "cdaaar: not a pair" %cdr %car %car %car)
    (define-accessor cdaadr "cdaadr: not a pair" %cdr %car %car %cdr)
    (define-accessor cdadar "cdadar: not a pair" %cdr %car %cdr %car)
    (define-accessor cdaddr "cdaddr: not a pair" %cdr %car %cdr %cdr)
    (define-accessor cddaar "cddaar: not a pair" %cdr %cdr %car %car)
    (define-accessor cddadr "cddadr: not a pair" %cdr %cdr %car %cdr)
    (define-accessor cdddar "cdddar: not a pair" %cdr %cdr %cdr %car)
    (define-accessor cddddr "cddddr: not a pair" %cdr %cdr %cdr %cdr)))
