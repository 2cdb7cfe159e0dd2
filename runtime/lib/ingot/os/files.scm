;; Directories, and the status of files.

;; Calls a primitive whose first arguments are strings, and raises the error that it reports.
(define-syntax system-call
  (syntax-rules ()
    ((_ who primitive (path ...) argument ...)
     (let ((result (%primitive primitive (check-text who path) ... argument ...)))
       (cond ((not (%is result fixnum)) result)
             ((not (eq? result 0)) (raise-posix-error who result (list path ...))))))))

(define (errno-of who x)
  (let ((errno (and (posix-error? x) (error-category x))))
    (if (%is errno fixnum) errno (fail-in who "not a POSIX error" x))))

(define (posix-error-name x) (%primitive errno_name (errno-of 'posix-error-name x)))
(define (posix-error-message x) (%primitive errno_message (errno-of 'posix-error-message x)))

(define (check-mode who mode)
  (if (and (%is mode fixnum) (<= 0 mode #o7777)) mode (fail-in who "not permission bits" mode)))

(define-inline (flag optional otherwise) (if (default optional otherwise) #t #f))

(define (directory-files path #!optional dotfiles?)
  (system-call 'directory-files list_directory (path) (flag dotfiles? #f)))

(define (create-directory path #!optional mode)
  (system-call 'create-directory make_directory (path)
               (check-mode 'create-directory (default mode #o775))))

(define (delete-directory path) (system-call 'delete-directory remove_directory (path)))
(define (current-directory) (system-call 'current-directory real_path (".")))

(define (set-current-directory! path)
  (system-call 'set-current-directory! change_directory (path)))

(define (rename-file old new) (system-call 'rename-file rename_file (old new)))
(define (create-symlink old new) (system-call 'create-symlink make_link (old new) #t))
(define (create-hard-link old new) (system-call 'create-hard-link make_link (old new) #f))
(define (read-symlink path) (system-call 'read-symlink read_link (path)))
(define (real-path path) (system-call 'real-path real_path (path)))

(define (set-file-mode path mode)
  (system-call 'set-file-mode set_file_mode (path) (check-mode 'set-file-mode mode)))

(define (create-temp-file #!optional prefix)
  (let ((prefix (default prefix (string-append (or (get-environment-variable "TMPDIR") "/tmp")
                                               "/"))))
    (system-call 'create-temp-file make_temporary_file (prefix))))

(define-record-type <file-info>
  (make-file-info device inode mode nlinks uid gid rdev size blksize blocks atime mtime ctime)
  file-info?
  (device file-info:device)
  (inode file-info:inode)
  (mode file-info:mode)
  (nlinks file-info:nlinks)
  (uid file-info:uid)
  (gid file-info:gid)
  (rdev file-info:rdev)
  (size file-info:size)
  (blksize file-info:blksize)
  (blocks file-info:blocks)
  (atime file-info:atime)
  (mtime file-info:mtime)
  (ctime file-info:ctime))

(define (file-info path #!optional follow?)
  (let* ((fields (system-call 'file-info file_status (path) (flag follow? #t)))
         (field (lambda (k) (list-ref fields k)))
         (time (lambda (k) (new-time 'time-utc (field k) (field (+ k 1))))))
    (make-file-info (field 0) (field 1) (field 2) (field 3) (field 4) (field 5) (field 6)
                    (field 7) (field 8) (field 9) (time 10) (time 12) (time 14))))

;; The type of a file is in its mode, above the permission bits.
(define-syntax define-type-test
  (syntax-rules ()
    ((_ name type ...)
     (define (name info)
       (unless (file-info? info)
         (fail-in 'name "not a record of type file-info" info))
       (case (quotient (file-info:mode info) #o10000)
         ((type ...) #t)
         (else #f))))))

(define-type-test file-info-fifo? #o1)
(define-type-test file-info-device? #o2 #o6)
(define-type-test file-info-directory? #o4)
(define-type-test file-info-regular? #o10)
(define-type-test file-info-symlink? #o12)
(define-type-test file-info-socket? #o14)
