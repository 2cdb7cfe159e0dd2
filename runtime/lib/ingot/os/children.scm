;; Other programs. runtime/io/pipelines.h says how deadlock is avoided.

;; What is remembered of a process even if the program drops it. The target of a signal is its ID,
;; minus that for a group, or #f once there is nobody to signal and the ID may be another's.
(define-record-type <child>
  (make-child id pipeline target status)
  child?
  (id child-id)
  (pipeline child-pipeline set-child-pipeline!)
  (target child-target set-child-target!)
  (status child-status set-child-status!))

(define-record-type <process>
  (make-process child input output error)
  process?
  (child process-child)
  (input process-input)
  (output process-output)
  (error process-error))

(define (child-of who process)
  (if (process? process) (process-child process) (fail-in who "not a process" process)))

(define (process-id process) (child-id (child-of 'process-id process)))

;; Ends

(define still-running 256)
(define no-such-process 3)

;; Guards the status of each, and `running-children`.
(define children-lock (make-library-lock))

;; Gives its status, minus an `errno` if something else has waited for it, or #f.
(define (poll-child! child)
  (with-library-lock children-lock
    (unless (child-status child)
      (let ((status (%primitive reap_child (child-id child))))
        (unless (eq? status still-running)
          (set-child-status! child status)
          (signal-child! child 0))))
    (child-status child)))

;; Gives an `errno`, or 0. A group may outlive its first member.
(define (signal-child! child number)
  (let* ((target (child-target child))
         (present? (and target (or (negative? target) (not (child-status child)))))
         (errno (if present? (%primitive send_signal target number) no-such-process)))
    (cond ((eq? errno no-such-process) (set-child-target! child #f) 0)
          (else errno))))

;; Each start looks at these, so that those for which nobody waits do not fill the system's table.
(define running-children '())

(define (forget-ended-children!)
  (with-library-lock children-lock
    (set! running-children (keep (lambda (child) (not (poll-child! child))) running-children))))

(define (wait process #!optional seconds)
  (let ((child (child-of 'wait process))
        (deadline (deadline-after 'wait seconds)))
    (define (fail errno) (raise-posix-error 'wait errno (list (child-id child))))
    (when (and (%is seconds absent) (process-input process))
      (%primitive pipe_finish (process-input process)))
    (let retry ()
      (let ((status (poll-child! child)))
        (safe-point)
        (cond (status (if (negative? status) (fail (- status)) status))
              ((passed? deadline) #f)
              ((child-status child) (retry))
              (else (let ((errno (%primitive await_child
                                             (child-id child) (child-pipeline child) deadline)))
                      (if (or (eq? errno 0) (poll-child! child)) (retry) (fail errno)))))))))

(define (kill target #!optional signal)
  (let* ((number (signal-number 'kill (default signal 'SIGTERM)))
         (errno (cond ((process? target) (signal-child! (process-child target) number))
                      ((and (%is target fixnum) (< 0 target #x80000000))
                       (%primitive send_signal target number))
                      (else (fail-in 'kill "not a process or its ID" target)))))
    (unless (eq? errno 0)
      (raise-posix-error 'kill errno (list target)))
    (safe-point)))

;; Options

;; Gives a list that no other thread can change.
(define (check-words who words)
  (unless (and (pair? words) (list? words))
    (fail-in who "not a list of a program and its arguments" words))
  (map (lambda (word) (check-text who word)) words))

(define (options->alist who options)
  (parse-options who '(input output error directory environment group)
                 "not an option for a process" options))

(define (environment-entries who variables)
  (define (entry variable)
    (unless (and (pair? variable) (string? (car variable)) (string? (cdr variable))
                 (not (memv #\= (string->list (car variable)))))
      (fail-in who "not a pair of a variable's name and its value" variable))
    (string-append (car variable) "=" (cdr variable)))
  (list-length who variables)
  (map entry variables))

;; Or else its fault would be taken for the program's.
(define (check-directory who path)
  (let ((status (%primitive file_status (string-append (check-text who path) "/.") #t)))
    (if (%is status fixnum) (raise-posix-error who status (list path)) path)))

;; Streams

(define (port-for-child who port input?)
  (check-open who (if input? (check-input who port) (check-output who port)))
  (when (or (%primitive port_is_custom port) (%primitive port_is_in_memory port))
    (fail-in who "the port is not on a file or a pipe" port))
  (when (and input? (fx< 0 (%primitive port_count_ahead port)))
    (let ((position (%primitive port_position port)))
      (unless (and (fx<= 0 position) (%primitive port_seek port position))
        (fail-in who "the port has read ahead, and cannot give that back" port))))
  port)

;; Gives `pipe`, a bytevector, or a stream as the primitive takes it.
(define (check-stream who descriptor given)
  (let ((input? (eq? descriptor 0)))
    (cond ((eq? given 'inherit) descriptor)
          ((eq? given 'null) -1)
          ((eq? given 'pipe) given)
          ((port? given) (port-for-child who given input?))
          ((and input? (string? given)) (string->utf8 given))
          ((and input? (bytevector? given)) given)
          ((and (eq? descriptor 2) (eq? given 'output)) 1)
          (else (fail-in who "not a stream for a process" given)))))

;; The two sides of a stream. The program's is #f unless it is a new pipe. The child's may be a port
;; that the program is to close once the child has it.
(define-record-type <link>
  (make-link ours theirs handed-over?)
  link?
  (ours link-ours)
  (theirs link-theirs)
  (handed-over? link-handed-over?))

(define (open-link who program name stream)
  (define (checked result)
    (if (%is result fixnum) (raise-posix-error who result (list program)) result))
  (cond ((eq? stream 'pipe)
         (let* ((description (string-append "the " name " of " program))
                (ends (checked (%primitive make_pipe description))))
           (if (string=? name "input")
               (make-link (cdr ends) (car ends) #t)
               (make-link (car ends) (cdr ends) #t))))
        ((bytevector? stream) (make-link #f (checked (%primitive open_memory_file stream)) #t))
        (else (make-link #f stream (and (pipeline-of stream) #t)))))

(define (pipeline-of stream)
  (and (port? stream)
       (let ((pipeline (%primitive pipeline_of stream)))
         (and (positive? pipeline) pipeline))))

;; A child gives its ID to its pipeline, which takes in any that it is joined to.
(define (enlist! link id)
  (when (link-ours link)
    (%primitive pipe_enlist (link-ours link) id))
  (let ((joined (pipeline-of (link-theirs link))))
    (when joined
      (%primitive pipeline_merge joined id)
      (for-each (lambda (child)
                  (when (eq? (child-pipeline child) joined)
                    (set-child-pipeline! child id)))
                running-children))))

(define (release! link started?)
  (when (link-handed-over? link)
    (%primitive pipe_finish (link-theirs link)))
  (when (and (link-ours link) (not started?))
    (close-port (link-ours link))))

;; Starting

(define (start who words options)
  (let* ((words (check-words who words))
         (options (options->alist who options))
         (streams (map (lambda (name descriptor)
                         (check-stream who descriptor (option name options 'inherit)))
                       '(input output error) '(0 1 2)))
         (directory (let ((path (option 'directory options #f)))
                      (and path (check-directory who path))))
         (entries (let ((variables (option 'environment options #f)))
                    (and variables (environment-entries who variables))))
         (group? (and (option 'group options #f) #t))
         (links (map (lambda (name stream) (open-link who (car words) name stream))
                     '("input" "output" "errors") streams)))
    (forget-ended-children!)
    (let* ((id (%primitive start_child words (list->vector (map link-theirs links))
                           directory entries group?))
           (started? (positive? id)))
      (when started?
        (for-each (lambda (link) (enlist! link id)) links))
      (for-each (lambda (link) (release! link started?)) links)
      (unless started?
        (raise-posix-error who (- id) (list (car words))))
      (let ((child (make-child id id (if group? (- id) id) #f)))
        (with-library-lock children-lock
          (set! running-children (cons child running-children)))
        (apply make-process child (map link-ours links))))))

(define (start-process words . options) (start 'start-process words options))

;; As a textual port does, it drops a byte order mark at the start.
(define (text-without-mark bytes)
  (let ((start (bytevector-copy bytes 0 (min 3 (bytevector-length bytes)))))
    (utf8->string bytes (if (equal? start #u8(#xef #xbb #xbf)) 3 0))))

(define (run-command words . options)
  (for-each (lambda (entry)
              (when (or (eq? (car entry) 'output) (eq? (cdr entry) 'pipe))
                (fail-in 'run-command "this option needs start-process" (car entry))))
            (options->alist 'run-command options))
  (let* ((process (start 'run-command words (append '(input null output pipe) options)))
         (port (process-output process))
         (bytes (read-bytevector #xfffffffffffe port)))
    (close-port port)
    (values (if (eof-object? bytes) (string) (text-without-mark bytes))
            (wait process))))
