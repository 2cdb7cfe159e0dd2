;; Record types as values: R6RS's procedural and inspection layers. Its `define-record-type` expands
;; to calls of these, most of which the compiler then replaces: see
;; frontend/scheme/records/record_types.h.
;;
;; A type that is made here keeps the fields of a record in its *storage*: a vector of the type and
;; then a place for each field, from the root's on. The places of native ancestors are not used.
(define-library (ingot records)
  (export make-record-type-descriptor record-type-descriptor? make-record-constructor-descriptor
          record-constructor-descriptor? record-constructor record-predicate record-accessor
          record-mutator record? record-rtd record-type-name record-type-parent record-type-uid
          record-type-generative? record-type-sealed? record-type-opaque? record-type-field-names
          record-field-mutable?
          record-of? check-type record-writer protocol-taking-last describe-descriptor)
  (import (ingot core) (ingot checks) (ingot control) (ingot equivalence) (ingot lists)
          (ingot pairs) (ingot ports) (ingot vectors))
  (begin
    ;; The fields are a vector of its own, each as `(mutable name)` or `(immutable name)`, and the
    ;; offset is the number of those that it inherits. The ancestors are a vector from the root down
    ;; to the type itself. The base is the nearest native one among them, and may be #f, as may the
    ;; writer.
    ;;
    ;; The runtime's writer reads the labels, which must come first. They are laid out as a storage
    ;; is: the type's name, then that of each field, or #f for one of a native ancestor. An opaque
    ;; type has just its name, in place of the vector.
    ;;
    ;; Only a native type has the last three, and only those that it needs. They check nothing:
    ;;   (maker ancestors storage exact?)   makes a record of the type, or else of a subtype
    ;;   (getter record k)
    ;;   (setter record k value)
    (define-record-type record-type-descriptor
      (allocate-type name parent uid sealed? opaque? fields offset depth ancestors
                     maker getter setter)
      record-type-descriptor?
      (labels type-labels set-type-labels!)
      (name type-name)
      (parent type-parent)
      (uid type-uid)
      (sealed? type-sealed?)
      (opaque? type-opaque?)
      (fields type-fields)
      (offset type-offset)
      (depth type-depth)
      (ancestors type-ancestors)
      (base type-base set-type-base!)
      (writer type-writer set-type-writer!)
      (maker type-maker)
      (getter type-getter)
      (setter type-setter))

    (define-record-type record-constructor-descriptor
      (describe-constructor type parent protocol)
      record-constructor-descriptor?
      (type constructed-type)
      (parent parent-constructor)
      (protocol constructor-protocol))

    ;; A record of a type that has no native ancestor.
    (define-record-type record
      (wrap-storage storage)
      wrapped-storage?
      (storage unwrap-storage))

    ;; The compiler rewrites these two. The first gives the type of a record whose type is native,
    ;; the storage of one that extends such a type, or #f. The second gives a type or #f.
    (define (native-view x) #f)
    (define (native-with-uid uid) #f)

    (define-inline (vector-ref-of v k) (%primitive vector_get (%check v "not a vector" vector) k))
    (define-inline (own-count type) (vector-length (type-fields type)))
    (define-inline (field-count type) (fx+ (type-offset type) (own-count type)))

    (define-inline (check-type who x)
      (if (record-type-descriptor? x) x (fail-in who "not a record-type descriptor" x)))

    (define-inline (check-constructor-descriptor who x)
      (if (record-constructor-descriptor? x)
          x
          (fail-in who "not a record-constructor descriptor" x)))

    (define (described-type name)
      (if (record-constructor-descriptor? name)
          (constructed-type name)
          (%fail "not the name of a record type that can be inspected or extended" name))))

  (include "records/types.scm" "records/instances.scm" "records/constructors.scm"
           "records/printing.scm"))
