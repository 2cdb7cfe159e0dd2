;; Calls of C, calls from C, and C's memory. The forms are in frontend/scheme/foreign.
(define-library (ingot ffi)
  (export foreign-procedure foreign-errno
          foreign-callable foreign-callable-entry-point foreign-callable-code-object define-c-export
          lock-object unlock-object locked-object?
          foreign-alloc foreign-free foreign-ref foreign-set! foreign-sizeof foreign-alignof
          foreign-string
          define-ftype ftype-sizeof ftype-ref ftype-set! ftype-&ref
          make-ftype-pointer ftype-pointer? ftype-pointer-address ftype-pointer-null?
          ftype-pointer=?)
  (import (ingot core) (ingot checks) (ingot ffi support)
          (only (ingot signals) kept-across-handlers))
  (begin
    ;; Like any built-in definition, it runs only in a program that uses it.
    (define errno
      (kept-across-handlers (case-lambda
                              (() (%primitive errno_of_c))
                              ((number) (%primitive set_errno_of_c number)))))

    (define-inline foreign-errno
      (case-lambda
        (() (errno))
        ((number)
         (if (and (%is number fixnum) (%primitive integer_fits number 32 #t))
             (errno number)
             (fail-in 'foreign-errno "not a value of errno" number)))))

    ;; Calls from C.

    (define-inline (foreign-callable-entry-point code)
      (if (callable? code)
          (callable-entry-point code)
          (fail-in 'foreign-callable-entry-point "not a foreign callable" code)))

    (define (foreign-callable-code-object address)
      (or (callable-at (check-address 'foreign-callable-code-object address))
          (fail-in 'foreign-callable-code-object "not an entry point" address)))

    ;; C's memory.

    (define-inline (check-address who x)
      (if (%primitive is_word x) x (fail-in who "not an address" x)))

    (define (foreign-alloc size)
      (unless (and (%is size fixnum) (fx< 0 size))
        (fail-in 'foreign-alloc "not a positive size" size))
      (allocate 'foreign-alloc size))

    (define (foreign-free address)
      (%primitive free_memory (check-address 'foreign-free address)))

    (define-inline (foreign-string address)
      (%primitive copy_c_string (check-address 'foreign-string address) #t))

    ;; A call that quotes its type does not come here.
    (define (foreign-ref type address offset)
      (%foreign-access foreign-ref type address offset))
    (define (foreign-set! type address offset value)
      (%foreign-access foreign-set! type address offset value))
    (define (foreign-sizeof type) (%foreign-access foreign-sizeof type))
    (define (foreign-alignof type) (%foreign-access foreign-alignof type))

    (define-inline (address-in who x)
      (if (pointer? x) (pointer-address x) (fail-in who "not an ftype pointer" x)))

    (define-inline (ftype-pointer-address x) (address-in 'ftype-pointer-address x))

    (define-inline (ftype-pointer-null? x)
      (%primitive word_equal (address-in 'ftype-pointer-null? x) 0))

    (define-inline (ftype-pointer=? x y)
      (%primitive word_equal (address-in 'ftype-pointer=? x) (address-in 'ftype-pointer=? y)))))
