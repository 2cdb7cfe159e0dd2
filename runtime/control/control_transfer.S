// The parts of continuations.cpp that handle registers and the stack pointer.
//
// ingot_capture and ingot_call_with_mark are the code of procedures that take one callable. Both
// make a frame that holds the registers that calls preserve, and a throw returns from that frame.
//
// ingot_call_with_mark keeps its frame while the callable runs. When the callable itself ends in
// a call of it, the same frame serves again, so that a loop through it runs in constant space.

        .macro  function name
        .globl  \name
        .type   \name, %function
        .balign 16
\name:
        .endm

        // From a tagged callable to its code.
        .set    code_offset, 8 - 5

        .text

#if defined(__x86_64__)

        .set    pushed_size, 6 * 8

        .macro  push_frame
        push    %rbp
        mov     %rsp, %rbp
        .irp    r, rbx, r12, r13, r14, r15
        push    %\r
        .endr
        push    $0
        .endm

        .macro  pop_frame_at frame
        lea     8 - pushed_size(\frame), %rsp
        .irp    r, r15, r14, r13, r12, rbx, rbp
        pop     %\r
        .endr
        .endm

function ingot_capture
        push_frame
        // The callable waits below the frame, where the continuation does not keep it alive.
        push    %rdx
        push    %rdx
        mov     %rbp, %rdi
        call    ingot_make_continuation
        mov     (%rsp), %rdi
        mov     $1, %esi
        mov     %rax, %rdx
        movq    $0, (%rsp)
        movq    $0, 8(%rsp)
        leave
        jmp     *code_offset(%rdi)

function ingot_call_with_mark
        mov     %rdx, %rdi
        lea     1f(%rip), %rax
        cmp     %rax, (%rsp)
        je      2f
        push_frame
        mov     %rbp, %rdx
        call    *code_offset(%rdi)
1:      leave
        ret
2:      mov     %rbp, %rdx
        jmp     *code_offset(%rdi)

function ingot_resume
        mov     %rsi, %rsp
1:      movups  -16(%rdx, %rcx), %xmm0
        movups  %xmm0, -16(%rsi, %rcx)
        sub     $16, %rcx
        cmp     $16, %rcx
        ja      1b
        movups  (%rdx), %xmm0
        movups  %xmm0, (%rsi)
        add     $pushed_size, %rsi
        test    %r8, %r8
        jz      ingot_escape
        pop_frame_at %rsi
        jmp     *%r8

function ingot_escape
        mov     %rdi, %rax
        pop_frame_at %rsi
        // The processor would predict a return wrongly.
        pop     %rcx
        jmp     *%rcx

function ingot_return_barrier
        push    %rax
        movq    %xmm0, %rax
        push    %rax
        call    ingot_return_into_segment
        mov     %rax, %rcx
        pop     %rax
        movq    %rax, %xmm0
        pop     %rax
        jmp     *%rcx

#elif defined(__aarch64__)

        .set    pushed_size, 18 * 8

#include "runtime/control/preserved_registers.inc"

        .macro  push_frame
        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        sub     sp, sp, #pushed_size
        transfer_preserved stp
        .endm

        .macro  pop_frame
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        .endm

function ingot_capture
        push_frame
        stp     x2, xzr, [sp, #-16]!
        mov     x0, x29
        bl      ingot_make_continuation
        mov     x2, x0
        ldr     x0, [sp]
        str     xzr, [sp], #16
        mov     x1, #1
        ldur    x16, [x0, #code_offset]
        pop_frame
        br      x16

function ingot_call_with_mark
        adr     x16, 2f
        cmp     x16, x30
        b.eq    1f
        push_frame
1:      mov     x0, x2
        mov     x2, x29
        ldur    x16, [x0, #code_offset]
        blr     x16
2:      pop_frame
        ret

function ingot_resume
        mov     sp, x1
1:      sub     x3, x3, #16
        ldr     q0, [x2, x3]
        str     q0, [x1, x3]
        cmp     x3, #16
        b.hi    1b
        ldr     q0, [x2]
        str     q0, [x1]
        add     x1, x1, #pushed_size
        cbz     x4, ingot_escape
        mov     x29, x1
        transfer_preserved ldp
        pop_frame
        br      x4

function ingot_escape
        sub     sp, x1, #pushed_size
        mov     x29, x1
        transfer_preserved ldp
        pop_frame
        // The processor would predict a return wrongly.
        br      x30

function ingot_return_barrier
        fmov    x1, d0
        stp     x0, x1, [sp, #-16]!
        bl      ingot_return_into_segment
        mov     x16, x0
        ldp     x0, x1, [sp], #16
        fmov    d0, x1
        br      x16

#endif

        .section .rodata
        .globl  ingot_pushed_size
        .balign 8
ingot_pushed_size:
        .quad   pushed_size

        .section .note.GNU-stack, "", %progbits
