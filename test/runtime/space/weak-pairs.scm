;; Weak pairs, ephemerons and guardians let go of what nothing else leads to, and of nothing more.
; RUN: env INGOT_MAX_HEAP=32M %run %s 300000 | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=3 %ingot run --eval %s 200 | FileCheck %s --match-full-lines
(import (scheme base) (scheme process-context) (scheme write) (ingot weak))
(define (show . values) (write values) (newline))
(define rounds (string->number (cadr (command-line))))
(define key (list 'key))

(define weak (list (weak-cons (list 1) (list 2)) (weak-cons key 3) (weak-cons 4.5 (expt 10 30))))
(define ephemerons
  (let ((own (list 'own)) (next (list 'next)))
    (list (ephemeron-cons own (list own)) (ephemeron-cons next 'end) (ephemeron-cons key next))))
(define changed (weak-cons key 'changed))
(set-car! changed (list 'new))
(define boxes (list (make-ephemeron key 'datum) (make-ephemeron (list 5) 'lost)))
(collect)
(show weak changed)
; CHECK: (((#!bwp 2) ((key) . 3) (4.5 . 1000000000000000000000000000000)) (#!bwp . changed))
(show ephemerons)  ; CHECK-NEXT: (((#!bwp . #!bwp) ((next) . end) ((key) next)))
(show (map weak-pair? (list changed key (car ephemerons) 1)) (ephemeron-pair? (car ephemerons)))
; CHECK-NEXT: ((#t #f #f #f) #t)
(show (bwp-object? (car changed)) (cdr (assq key weak)))  ; CHECK-NEXT: (#t 3)
(show (map ephemeron-broken? boxes) (map ephemeron-key boxes) (map ephemeron-datum boxes))
; CHECK-NEXT: ((#f #t) ((key) #f) (datum #f))
(show (ephemeron? changed) (guard (e (#t (error-object-message e))) (ephemeron-key changed)))
; CHECK-NEXT: (#f "ephemeron-key: not an ephemeron")

(define (survives-until-barrier?)
  (let* ((local (list 'local)) (ephemeron (make-ephemeron local #t)))
    (collect)
    (let ((datum (ephemeron-datum ephemeron)))
      (reference-barrier local)
      datum)))
(show (survives-until-barrier?))  ; CHECK-NEXT: (#t)

;; What a guardian saves is not broken in a weak pair.
(define guardian (make-guardian))
(define saved (let ((object (list 'saved))) (guardian object) (weak-cons object '())))
(guardian key 'alive)
(collect)
(show (eq? (guardian) (car saved)) (guardian) (unregister-guardian guardian))
; CHECK-NEXT: (#t #f (alive))
(define replaced (let ((object (list 'replaced))) (guardian object 'in-place) (weak-cons object '())))
(collect)
(show (guardian) replaced (guardian? guardian) (guardian? car))
; CHECK-NEXT: (in-place (#!bwp) #t #f)

;; A guardian that is dead saves nothing, unless another saves it.
(define unsaved (let ((object (list 1))) ((make-guardian) object) (weak-cons object '())))
(let ((inner (make-guardian)))
  (inner (list 'inner))
  (guardian inner))
(collect)
(show unsaved ((guardian)))  ; CHECK-NEXT: ((#!bwp) (inner))

;; Each object comes back once, and all of it takes bounded space.
(define (drain sum) (let ((object (guardian))) (if object (drain (+ sum (vector-ref object 0))) sum)))
(define sum
  (do ((i 0 (+ i 1)) (sum 0 (drain sum))) ((= i rounds) sum)
    (let ((object (make-vector 20 i)))
      (guardian object)
      (set! changed (ephemeron-cons object (make-vector 20))))))
(collect)
(show (= (drain sum) (/ (* rounds (- rounds 1)) 2)) key)  ; CHECK-NEXT: (#t (key))
