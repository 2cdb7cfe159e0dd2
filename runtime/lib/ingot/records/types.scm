;; Making and inspecting types.

;; With #f for the last three, it makes any other type too.
(define (native-type name parent uid sealed? opaque? fields maker getter setter)
  (let* ((depth (if parent (fx+ (type-depth parent) 1) 0))
         (ancestors (make-vector (fx+ depth 1) #f))
         (type (allocate-type name parent uid sealed? (or opaque? (and parent (type-opaque? parent)))
                              fields (if parent (field-count parent) 0) depth ancestors
                              maker getter setter)))
    (do-range (level 0 depth)
      (vector-set! ancestors level (vector-ref (type-ancestors parent) level)))
    (vector-set! ancestors depth type)
    (set-type-writer! type #f)
    (set-type-base! type (if maker type (and parent (type-base parent))))
    type))

(define (copy-field spec)
  (if (and (list? spec)
           (eq? (length spec) 2)
           (memq (car spec) '(mutable immutable))
           (%is (cadr spec) symbol))
      (list (car spec) (cadr spec))
      (%fail "make-record-type-descriptor: not a field specifier" spec)))

(define (same-fields? a b)
  (and (eq? (vector-length a) (vector-length b))
       (let compare ((k 0))
         (or (eq? k (vector-length a))
             (and (eq? (car (vector-ref a k)) (car (vector-ref b k)))
                  (eq? (cadr (vector-ref a k)) (cadr (vector-ref b k)))
                  (compare (fx+ k 1)))))))

(define (same-definition? a b)
  (and (eq? (type-parent a) (type-parent b))
       (eq? (type-sealed? a) (type-sealed? b))
       (eq? (type-opaque? a) (type-opaque? b))
       (same-fields? (type-fields a) (type-fields b))))

(define (labels-for type)
  (let ((labels (make-vector (fx+ (field-count type) 1) #f)))
    (vector-set! labels 0 (type-name type))
    (do ((level type (type-parent level)))
        ((eq? level (type-base type)) labels)
      (do-range (k 0 (own-count level))
        (vector-set! labels (place-of level k) (cadr (vector-ref (type-fields level) k)))))))

;; A type goes once neither it nor any code has its uid.
(define nongenerative-types
  (let ((dict (%primitive dict_new)))
    (%primitive table_set_weak dict #t)
    dict))

(define (intern-type uid type)
  (let ((known (or (native-with-uid uid) (%primitive dict_get nongenerative-types uid))))
    (cond ((%is known absent)
           (%primitive dict_set nongenerative-types uid type)
           type)
          ((same-definition? known type) known)
          (else (%fail "make-record-type-descriptor: a different type has this uid" uid)))))

(define (make-record-type-descriptor name parent uid sealed? opaque? fields)
  (%check name "make-record-type-descriptor: not a symbol" symbol)
  (%check uid "make-record-type-descriptor: not a symbol or #f" symbol false)
  (when (and parent (type-sealed? (check-type 'make-record-type-descriptor parent)))
    (%fail "make-record-type-descriptor: the parent type is sealed" (type-name parent)))
  (let* ((fields (vector-map copy-field (check-vector 'make-record-type-descriptor fields)))
         (type (native-type name parent uid (and sealed? #t) (and opaque? #t) fields #f #f #f)))
    (set-type-labels! type (if (type-opaque? type) name (labels-for type)))
    (if uid (intern-type uid type) type)))

(define (record-type-name type) (type-name (check-type 'record-type-name type)))
(define (record-type-parent type) (type-parent (check-type 'record-type-parent type)))
(define (record-type-uid type) (type-uid (check-type 'record-type-uid type)))
(define (record-type-sealed? type) (type-sealed? (check-type 'record-type-sealed? type)))
(define (record-type-opaque? type) (type-opaque? (check-type 'record-type-opaque? type)))

(define (record-type-generative? type)
  (not (type-uid (check-type 'record-type-generative? type))))

(define (record-type-field-names type)
  (vector-map cadr (type-fields (check-type 'record-type-field-names type))))

;; As in Chez Scheme, a field may also be given by its name.
(define (field-index who type field)
  (let ((fields (type-fields (check-type who type))))
    (let search ((k 0))
      (cond ((eq? k (vector-length fields)) (fail-in who "not a field of this record type" field))
            ((or (eq? field k) (eq? field (cadr (vector-ref fields k)))) k)
            (else (search (fx+ k 1)))))))

(define (mutable-field? type k) (eq? (car (vector-ref (type-fields type) k)) 'mutable))

(define (record-field-mutable? type field)
  (mutable-field? type (field-index 'record-field-mutable? type field)))
