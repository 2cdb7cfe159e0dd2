// The parts of crossing.cpp that handle registers and stack pointers.
//
// Both ways across push the registers that calls preserve. On the way to C, that shows the
// collector what the program keeps in them. On the way back, it lets an error return at once.
//
// While C runs, the thread counts as stopped: see os/world.h.

#include "runtime/abi/thread.inc"

        .macro  function name
        .globl  \name
        .type   \name, %function
        .balign 16
\name:
        .cfi_startproc
        .endm

        // The fields of `Crossing`.
        .set    callee, 0
        .set    stack_words, 8
        .set    stack_of_c, 16
        .set    waiting_frame, 24
        .set    waiting_top, 32

        // Those of `CFrame`.
        .set    floating, 64
        .set    result_address, 128
        .set    record, 304
        .set    frame_size, 320

        .text

#if defined(__x86_64__)

        .macro  push_record
        push    %rbp
        mov     %rsp, %rbp
        .cfi_def_cfa %rbp, 16
        .cfi_offset %rbp, -16
        .endm

        .macro  push_preserved
        .irp    r, rbx, r12, r13, r14, r15
        push    %\r
        .endr
        push    $0
        .endm

        .macro  save register, place
        movq    %\register, \place
        .endm

        .macro  load register, place
        movq    \place, %\register
        .endm

        .macro  transfer_arguments op, frame
        \op     rdi, 0(\frame)
        \op     rsi, 8(\frame)
        \op     rdx, 16(\frame)
        \op     rcx, 24(\frame)
        \op     r8, 32(\frame)
        \op     r9, 40(\frame)
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        \op     xmm\n, floating+8*\n(\frame)
        .endr
        .endm

        .macro  transfer_result op, frame
        \op     rax, 0(\frame)
        \op     rdx, 8(\frame)
        \op     xmm0, floating(\frame)
        \op     xmm1, floating+8(\frame)
        .endm

function ingot_cross_to_c
        lea     8(%rsp), %r11
cross_with_words_at_r11:
        push_record
        push_preserved
        mov     %rsp, OWN(ingot_crossing, waiting_top)
        mov     %rsp, OWN(ingot_thread, thread_stop_top)
        mov     %rbp, OWN(ingot_thread, thread_stop_frame)
        mov     OWN(ingot_crossing, stack_of_c), %rax
        test    %rax, %rax
        cmovnz  %rax, %rsp
        mov     %rbp, OWN(ingot_crossing, waiting_frame)
        mov     OWN(ingot_crossing, stack_words), %rax
        test    $1, %al
        jz      2f
        push    $0
1:      push    -8(%r11, %rax, 8)
        dec     %rax
2:      test    %rax, %rax
        jnz     1b
        movl    $stopped, OWN(ingot_thread, thread_activity)
        // A variadic function must be told the most floats that can be in registers.
        mov     $8, %eax
        call    *OWN(ingot_crossing, callee)
        sub     $floating + 16, %rsp
        transfer_result save, %rsp
        call    ingot_return_from_c
        transfer_result load, %rsp
        leave
        ret
        .cfi_endproc

function ingot_cross_with_frame
        push_record
        push    %rdi
        push    %rdi
        mov     %rdi, %r11
        transfer_arguments load, %r11
        add     $frame_size, %r11
        call    cross_with_words_at_r11
        pop     %r11
        transfer_result save, %r11
        leave
        ret
        .cfi_endproc

function ingot_enter_from_c
        push_record
        sub     $record, %rsp
        transfer_arguments save, %rsp
        mov     %r10, %rdi
        mov     %rsp, %rsi
        call    ingot_answer_c
        transfer_result load, %rsp
        leave
        ret
        .cfi_endproc

function ingot_cross_to_program
        // A debugger's backtrace ends here.
        .cfi_undefined %rip
        push    %rbp
        push_preserved
        mov     %rsi, %rbp
        mov     %rsp, %rsi
        test    %rdx, %rdx
        cmovz   %rsp, %rdx
        mov     %rdx, %rsp
        call    ingot_serve_c
        mov     %rax, %rdi
        .globl  ingot_return_to_c
ingot_return_to_c:
        lea     8(%rdi), %rsp
        .irp    r, r15, r14, r13, r12, rbx, rbp
        pop     %\r
        .endr
        ret
        .cfi_endproc

#elif defined(__aarch64__)

        .set    preserved_size, 18 * 8

        .macro  push_record
        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        .cfi_def_cfa x29, 16
        .cfi_offset x29, -16
        .cfi_offset x30, -8
        .endm

        .macro  pop_record
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        .endm

#include "runtime/control/preserved_registers.inc"

        // These two also apply stp or ldp.
        .macro  transfer_result op, frame
        \op     x0, x1, [\frame]
        \op     d0, d1, [\frame, #floating]
        \op     d2, d3, [\frame, #floating + 16]
        .endm

        .macro  transfer_arguments op, frame
        transfer_result \op, \frame
        \op     x2, x3, [\frame, #16]
        \op     x4, x5, [\frame, #32]
        \op     x6, x7, [\frame, #48]
        \op     d4, d5, [\frame, #floating + 32]
        \op     d6, d7, [\frame, #floating + 48]
        .endm

function ingot_cross_to_c
        mov     x9, sp
cross_with_words_at_x9:
        push_record
        sub     sp, sp, #preserved_size
        transfer_preserved stp
        find_own x10, ingot_crossing
        find_own x14, ingot_thread
        mov     x11, sp
        str     x11, [x10, #waiting_top]
        stp     x29, x11, [x14, #thread_stop_frame]
        ldp     x12, x13, [x10, #stack_words]
        cmp     x13, #0
        csel    x13, x13, x11, ne
        sub     x13, x13, x12, lsl #3
        and     sp, x13, #-16
        str     x29, [x10, #waiting_frame]
        cbz     x12, 2f
1:      subs    x12, x12, #1
        ldr     x11, [x9, x12, lsl #3]
        str     x11, [sp, x12, lsl #3]
        b.ne    1b
2:      ldr     x16, [x10, #callee]
        add     x14, x14, #thread_activity
        mov     w11, #stopped
        stlr    w11, [x14]
        blr     x16
        sub     sp, sp, #floating + 32
        transfer_result stp, sp
        bl      ingot_return_from_c
        transfer_result ldp, sp
        pop_record
        ret
        .cfi_endproc

function ingot_cross_with_frame
        push_record
        stp     x0, xzr, [sp, #-16]!
        mov     x9, x0
        transfer_arguments ldp, x9
        ldr     x8, [x9, #result_address]
        add     x9, x9, #frame_size
        bl      cross_with_words_at_x9
        ldr     x9, [sp]
        transfer_result stp, x9
        pop_record
        ret
        .cfi_endproc

function ingot_enter_from_c
        push_record
        sub     sp, sp, #record
        transfer_arguments stp, sp
        str     x8, [sp, #result_address]
        mov     x0, x17
        mov     x1, sp
        bl      ingot_answer_c
        transfer_result ldp, sp
        pop_record
        ret
        .cfi_endproc

function ingot_cross_to_program
        // A debugger's backtrace ends here.
        .cfi_undefined x30
        stp     x29, x30, [sp, #-16]!
        sub     sp, sp, #preserved_size
        transfer_preserved stp
        mov     x29, x1
        mov     x1, sp
        cmp     x2, #0
        csel    x2, x2, x1, ne
        mov     sp, x2
        bl      ingot_serve_c
        .globl  ingot_return_to_c
ingot_return_to_c:
        mov     sp, x0
        transfer_preserved ldp
        add     sp, sp, #preserved_size
        ldp     x29, x30, [sp], #16
        ret
        .cfi_endproc

#endif

        .section .note.GNU-stack, "", %progbits
