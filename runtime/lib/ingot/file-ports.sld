;; Opening files as R6RS does.
(define-library (ingot file-ports)
  (export file-options buffer-mode buffer-mode?
          open-file-input-port open-file-output-port open-file-input/output-port)
  (import (ingot core) (ingot checks) (ingot ports) (ingot custom-ports) (ingot transcoders)
          (only (ingot enum-sets) enum-set?) (rnrs enums) (scheme base))
  (begin
    ;; R6RS has the first three. The others are Chez Scheme's, of which `exclusive` has no effect.
    (define-enumeration file-option
      (no-create no-fail no-truncate append replace exclusive)
      file-options)

    (define-syntax buffer-mode
      (syntax-rules ()
        ((_ name) (%symbol-among name (none line block) "a buffer mode"))))

    (define (buffer-mode? x) (and (buffering-for x) #t))

    (define (open-for-input who path options mode)
      (port-or-raise who path (%primitive open_file (check-text who path) #t #f)))

    (define (open-for-output who path options mode)
      (let ((port (open-file-for-output who path options #f)))
        (%primitive port_set_buffering port (buffering-for mode))
        port))

    (define (open-for-both who path options mode)
      (let ((out (open-for-output who path (cons 'readable options) mode)))
        (join-ports (open-for-input who path options mode) out)))

    ;; All is checked before a file is touched.
    (define-syntax define-opener
      (syntax-rules ()
        ((_ name open)
         (define (name path #!optional options mode transcoder)
           (let ((options (default options (file-options)))
                 (mode (default mode 'block))
                 (transcoder (default transcoder #f)))
             (unless (enum-set? options)
               (fail-in 'name "not a set of file options" options))
             (unless (buffer-mode? mode)
               (fail-in 'name "not a buffer mode" mode))
             (when transcoder
               (check-transcoder 'name transcoder))
             (let ((port (open 'name path (enum-set->list options) mode)))
               (if transcoder (transcoded-port port transcoder) port)))))))

    (define-opener open-file-input-port open-for-input)
    (define-opener open-file-output-port open-for-output)
    (define-opener open-file-input/output-port open-for-both)))
