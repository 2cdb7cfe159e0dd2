;; A channel is a queue of bounded length. Senders wait while it is full, and receivers while it is
;; empty. The two lines share a latch.

;; `last` is the last pair of `items`, if there is one.
(define-record-type channel
  (new-channel capacity senders receivers items last length open?)
  channel?
  (capacity channel-capacity)
  (senders channel-senders)
  (receivers channel-receivers)
  (items channel-items set-channel-items!)
  (last channel-last set-channel-last!)
  (length channel-length set-channel-length!)
  (open? channel-open? set-channel-open!))

(define (make-channel capacity)
  (unless (and (%is capacity fixnum) (fx< 0 capacity))
    (fail-in 'make-channel "not a positive capacity" capacity))
  (let ((latch (new-latch)))
    (new-channel capacity (make-line latch) (make-line latch) '() #f 0 #t)))

(define (check-channel who x) (if (channel? x) x (fail-in who "not a channel" x)))
(define (channel-latch channel) (line-latch (channel-senders channel)))

;; Gives #f at the timeout.
(define (channel-send! channel item #!optional timeout)
  (define (ready?)
    (or (fx< (channel-length channel) (channel-capacity channel)) (not (channel-open? channel))))
  (check-channel 'channel-send! channel)
  (cond ((not (await (channel-senders channel) (deadline-for 'channel-send! timeout) ready?)) #f)
        ((channel-open? channel)
         (let ((pair (list item)))
           (if (channel-last channel)
               (set-cdr! (channel-last channel) pair)
               (set-channel-items! channel pair))
           (set-channel-last! channel pair))
         (set-channel-length! channel (fx+ (channel-length channel) 1))
         (wake-one-and-unlatch! (channel-receivers channel))
         #t)
        (else (unlatch! (channel-latch channel))
              (fail-in 'channel-send! "the channel is closed" channel))))

;; Gives the end-of-file object once the channel is closed and empty.
(define (channel-receive! channel #!optional timeout otherwise)
  (define (ready?) (or (pair? (channel-items channel)) (not (channel-open? channel))))
  (check-channel 'channel-receive! channel)
  (cond ((not (await (channel-receivers channel) (deadline-for 'channel-receive! timeout) ready?))
         (default otherwise #f))
        ((pair? (channel-items channel))
         (let ((items (channel-items channel)))
           (set-channel-items! channel (cdr items))
           (when (null? (cdr items))
             (set-channel-last! channel #f))
           (set-channel-length! channel (fx- (channel-length channel) 1))
           (wake-one-and-unlatch! (channel-senders channel))
           (car items)))
        (else (unlatch! (channel-latch channel))
              (eof-object))))

(define (channel-close! channel)
  (latch! (channel-latch (check-channel 'channel-close! channel)))
  (set-channel-open! channel #f)
  (wake-all! (channel-senders channel))
  (wake-all! (channel-receivers channel))
  (unlatch! (channel-latch channel)))
