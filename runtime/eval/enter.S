// The code of every evaluated closure: makes the frame that code.h describes, and runs the handlers.
//
// It is in assembly so that a frame is no larger than its registers, and so that a backtrace finds
// the place at a fixed distance from the frame pointer.

#include "runtime/abi/thread.inc"

        // From a tagged closure.
        .set    code_offset, 8 - 5
        .set    routine_offset, 16 - 5

        .set    frame_size_offset, 0
        .set    plain_count_offset, 4
        .set    routine_size, 32

        .set    tail_call, 6
        .set    page_size, 4096
        // Touching the stack this far ahead makes an overflow happen here, and not in a handler.
        .set    headroom, 128

        .text
        .globl  ingot_enter_routine, ingot_leave_routine
        .type   ingot_enter_routine, %function
        .balign 64
ingot_enter_routine:

#if defined(__x86_64__)

        push    %rbp
        mov     %rsp, %rbp
        mov     routine_offset(%rdi), %r10
        mov     frame_size_offset(%r10), %eax
        sub     %rax, %rsp
        mov     %r10, -8(%rbp)
        mov     %rdi, -16(%rbp)
        mov     %rdx, -24(%rbp)
        mov     %rcx, -32(%rbp)
        mov     %r8, -40(%rbp)
        mov     %r9, -48(%rbp)
        mov     plain_count_offset(%r10), %eax
        or      OWN(ingot_thread, thread_requests), %eax
        cmp     %rax, %rsi
        jne     3f
1:      test    %eax, -headroom(%rsp)
        mov     routine_size(%r10), %eax
        lea     routine_size + 4(%r10), %rdi
        mov     %rbp, %rsi
        call    *%rax
ingot_leave_routine:
        cmp     $tail_call, %rax
        je      2f
        leave
        ret

2:      mov     -8(%rbp), %rsi
        mov     -16(%rbp), %rdi
        mov     -24(%rbp), %rdx
        mov     -32(%rbp), %rcx
        mov     -40(%rbp), %r8
        mov     -48(%rbp), %r9
        leave
        jmp     *code_offset(%rdi)

        // A frame of many pages comes this way too, and must not step over the stack's guard.
3:      mov     %rbp, %rax
4:      test    %eax, (%rax)
        sub     $page_size, %rax
        cmp     %rsp, %rax
        ja      4b
        mov     %rbp, %rdi
        call    ingot_adapt_arguments
        mov     -8(%rbp), %r10
        jmp     1b

#elif defined(__aarch64__)

        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        ldur    x9, [x0, #routine_offset]
        ldp     w10, w11, [x9, #frame_size_offset]
        sub     sp, sp, x10
        stp     x0, x9, [x29, #-16]
        stp     x3, x2, [x29, #-32]
        stp     x5, x4, [x29, #-48]
        find_own x10, ingot_thread
        ldr     w10, [x10, #thread_requests]
        orr     w11, w11, w10
        cmp     x1, x11
        b.ne    3f
1:      ldur    xzr, [sp, #-headroom]
        ldr     w10, [x9, #routine_size]
        add     x0, x9, #routine_size + 4
        mov     x1, x29
        blr     x10
ingot_leave_routine:
        cmp     x0, #tail_call
        b.eq    2f
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        ret

2:      ldp     x0, x1, [x29, #-16]
        ldp     x3, x2, [x29, #-32]
        ldp     x5, x4, [x29, #-48]
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        ldur    x16, [x0, #code_offset]
        br      x16

3:      mov     x10, x29
4:      ldr     xzr, [x10]
        sub     x10, x10, #page_size
        cmp     sp, x10
        b.lo    4b
        mov     x0, x29
        bl      ingot_adapt_arguments
        ldur    x9, [x29, #-8]
        b       1b

#endif

        .size   ingot_enter_routine, . - ingot_enter_routine
        .section .note.GNU-stack, "", %progbits
