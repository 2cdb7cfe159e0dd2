;; What the forms of (ingot ffi) expand into calls of, and what its procedures share with them.
(define-library (ingot ffi support)
  (export pointer? pointer-address allocate callable? callable-entry-point callable-at
          lock-object unlock-object locked-object?)
  (import (only (ingot per-thread) make-library-lock with-library-lock)
          (ingot core) (ingot checks) (ingot dynamic) (ingot tables)
          (only (scheme base) eq? memq integer->char))
  (begin
    ;; The type is a symbol. The others are those of the objects that start at the same address.
    (define-record-type ftype-pointer
      (make-pointer type others address)
      pointer?
      (type pointer-type)
      (others pointer-others)
      (address pointer-address))

    (define-inline (points-to? x type)
      (and (pointer? x) (or (eq? (pointer-type x) type) (starts-with? (pointer-others x) type))))

    (define (starts-with? others type) (and (memq type others) #t))

    ;; It counts as a call of C, so that a later fault is put down to the use of C.
    (define (allocate who size)
      (%primitive share_streams)
      (let ((address (%primitive allocate_memory size)))
        (if (%primitive word_equal address 0)
            (fail-in who "C has no memory of this size" size)
            address)))

    ;; The address of a copy that C must free, or null for #f.
    (define (copy-for-c bytes)
      (if bytes
          (let* ((size (%primitive bytevector_length bytes))
                 (address (allocate 'foreign-callable size)))
            (%primitive copy_memory address (%primitive address_of_bytes bytes) size)
            (%primitive hold_in_place bytes)
            address)
          0))

    ;; Locks.

    ;; For each object that is locked, a list with a pin for each time.
    (define locks (make-identity-table eq?))

    (define lock-on-locks (make-library-lock))

    (define (pins-of object) (lookup 'lock-object locks object '()))

    (define (lock-object object)
      (with-library-lock lock-on-locks
        (put! 'lock-object locks object (%cons (%primitive pin object) (pins-of object)))))

    (define (unlock-object object)
      (with-library-lock lock-on-locks
        (let ((pins (pins-of object)))
          (if (and (%is pins pair) (%is (%cdr pins) pair))
              (put! 'unlock-object locks object (%cdr pins))
              (remove! 'unlock-object locks object))))
      (%unspecified))

    ;; What is not in the heap never moves.
    (define (locked-object? object)
      (or (%is object fixnum char true false empty_list eof unspecified)
          (%is (pins-of object) pair)))

    ;; Calls from C: see frontend/ir/primitives/ffi.def.

    ;; The cdr of the owner leads back to this.
    (define-record-type foreign-callable
      (new-callable owner entry-point)
      callable?
      (owner callable-owner)
      (entry-point callable-entry-point))

    ;; A callback is an extent of its own, so that a jump back into it can be refused.
    (define-inline (new-owner answer)
      (%cons (lambda (frame number)
               (call-in-extent (lambda () (check-awaited number))
                               (lambda () (answer frame))
                               (lambda () #f)))
             #f))

    (define (check-awaited number)
      (unless (%primitive is_awaited_by_c number)
        (%fail "cannot jump back into a call from C that is over")))

    (define-inline (make-callable answer)
      (let* ((owner (new-owner answer))
             (code (new-callable owner (%primitive new_entry_point owner))))
        (%set-cdr! owner code)
        code))

    (define (make-locked-entry-point answer)
      (let ((code (make-callable answer)))
        (lock-object code)
        (callable-entry-point code)))

    (define (callable-at address)
      (let ((owner (%primitive owner_of_entry_point address)))
        (and (%is owner pair) (%cdr owner))))

    ;; A library outlives its errors, and must then leave the extents that they were in.
    (define-inline (export-to-c address answer)
      (%primitive call_after_error leave-all-extents!)
      (%primitive own_entry_point (new-owner answer) address))))
