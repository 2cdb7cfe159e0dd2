// void* ingot_allocate_slowly(size_t size), in clang's preserve_all convention.
//
// It pushes every register that its caller may be using, where the collector finds them as it finds
// any word of the stack, and leaves no slot unwritten, because a stale pointer there would keep
// garbage alive. Then it moves to the collector's stack, which cannot run into the guard.

        .set    collector_stack_size, 256 * 1024

        .bss
        .balign 16
collector_stack:
        .skip   collector_stack_size

        .text
        .globl  ingot_allocate_slowly
        .type   ingot_allocate_slowly, %function
        .balign 16
ingot_allocate_slowly:
        .cfi_startproc

#if defined(__x86_64__)

#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .set    vectors_size, 16 * 16

        push    %rbp
        mov     %rsp, %rbp
        .cfi_def_cfa %rbp, 16
        .cfi_offset %rbp, -16
        .irp    r, rbx, rcx, rdx, rsi, rdi, r8, r9, r10, r12, r13, r14, r15
        push    %\r
        .endr
        sub     $vectors_size, %rsp
        .irp    n, VECTORS
        movups  %xmm\n, 16 * \n(%rsp)
        .endr
        cmpb    $0, ingot_has_wide_registers(%rip)
        je      1f
        sub     $vectors_size, %rsp
        .irp    n, VECTORS
        vextractf128 $1, %ymm\n, 16 * \n(%rsp)
        .endr
        vzeroupper

1:      mov     %rsp, %rbx
        mov     %rsp, %rsi
        lea     collector_stack + collector_stack_size(%rip), %rsp
        call    ingot_allocate_on_own_stack
        mov     %rbx, %rsp

        cmpb    $0, ingot_has_wide_registers(%rip)
        je      3f
        // Writing the upper halves would slow down a caller that has only SSE code, so they are
        // left alone if all were zero.
        vzeroall
        .irp    n, VECTORS
        vorps   16 * \n(%rsp), %xmm0, %xmm0
        .endr
        vptest  %xmm0, %xmm0
        jz      2f
        .irp    n, VECTORS
        vinsertf128 $1, 16 * \n(%rsp), %ymm\n, %ymm\n
        .endr
2:      add     $vectors_size, %rsp

3:      .irp    n, VECTORS
        movups  16 * \n(%rsp), %xmm\n
        .endr
        add     $vectors_size, %rsp
        .irp    r, r15, r14, r13, r12, r10, r9, r8, rdi, rsi, rdx, rcx, rbx
        pop     %\r
        .endr
        pop     %rbp
        .cfi_def_cfa %rsp, 8
        ret

#elif defined(__aarch64__)

        .set    saved_size, 18 * 8 + 24 * 16

        // Applies stp or ldp to the registers that the convention preserves. With x8, they pair up.
        .macro  transfer op
        \op     x8, x9, [sp, #0]
        \op     x10, x11, [sp, #16]
        \op     x12, x13, [sp, #32]
        \op     x14, x15, [sp, #48]
        \op     x19, x20, [sp, #64]
        \op     x21, x22, [sp, #80]
        \op     x23, x24, [sp, #96]
        \op     x25, x26, [sp, #112]
        \op     x27, x28, [sp, #128]
        \op     q8, q9, [sp, #144]
        \op     q10, q11, [sp, #176]
        \op     q12, q13, [sp, #208]
        \op     q14, q15, [sp, #240]
        \op     q16, q17, [sp, #272]
        \op     q18, q19, [sp, #304]
        \op     q20, q21, [sp, #336]
        \op     q22, q23, [sp, #368]
        \op     q24, q25, [sp, #400]
        \op     q26, q27, [sp, #432]
        \op     q28, q29, [sp, #464]
        \op     q30, q31, [sp, #496]
        .endm

        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        .cfi_def_cfa x29, 16
        .cfi_offset x29, -16
        .cfi_offset x30, -8
        sub     sp, sp, #saved_size
        mov     x8, xzr
        transfer stp

        mov     x1, sp
        adrp    x9, collector_stack + collector_stack_size
        add     x9, x9, :lo12:collector_stack + collector_stack_size
        mov     sp, x9
        bl      ingot_allocate_on_own_stack
        sub     sp, x29, #saved_size

        transfer ldp
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        .cfi_def_cfa sp, 0
        ret

#endif

        .cfi_endproc
        .size   ingot_allocate_slowly, . - ingot_allocate_slowly

        .section .note.GNU-stack, "", %progbits
