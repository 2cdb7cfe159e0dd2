// For assembly: the fields of `Thread`, and the way to thread-local variables.

        .set    thread_annex, 8
        .set    thread_requests, 16
        .set    thread_activity, 20
        .set    thread_stop_frame, 24
        .set    thread_stop_top, 32

        .set    stopped, 2

#if defined(__x86_64__)

#define OWN(variable, offset) %fs:variable@tpoff + offset

#elif defined(__aarch64__)

        .macro  find_own register, variable
        mrs     \register, tpidr_el0
        add     \register, \register, #:tprel_hi12:\variable, lsl #12
        add     \register, \register, #:tprel_lo12_nc:\variable
        .endm

#endif
