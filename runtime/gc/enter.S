// The two ways into the collector, which differ in what their caller may keep in registers:
//
//   void* ingot_allocate_slowly(size_t size)             in the C convention
//   void* ingot_allocate_keeping_registers(size_t size)  in LLVM's preserve_all convention
//
// Both save every register in the thread's annex, which annex.h lays out. Then they move to the
// collector's stack, which ends where the registers start.

#include "runtime/abi/thread.inc"

        .set    general, 256 * 1024
        .set    vector, general + 32 * 8
        .set    vector_size, 4 * 8

        .text
        .globl  ingot_allocate_slowly, ingot_allocate_keeping_registers
        .type   ingot_allocate_slowly, %function
        .type   ingot_allocate_keeping_registers, %function
        .balign 16
ingot_allocate_slowly:
        .cfi_startproc

#if defined(__x86_64__)

#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

        .macro  save register, number
        mov     %\register, general + 8 * \number(%rax)
        .endm

        .macro  restore register, number
        mov     general + 8 * \number(%rax), %\register
        .endm

        .macro  transfer op
        \op     rcx, 1
        \op     rdx, 2
        \op     rbx, 3
        \op     rsi, 6
        \op     rdi, 7
        .irp    n, 8, 9, 10, 12, 13, 14, 15
        \op     r\n, \n
        .endr
        .endm

        xor     %r11d, %r11d
        jmp     0f
ingot_allocate_keeping_registers:
        mov     $1, %r11d
0:      push    %rbp
        mov     %rsp, %rbp
        .cfi_def_cfa %rbp, 16
        .cfi_offset %rbp, -16
        mov     OWN(ingot_thread, thread_annex), %rax
        transfer save
        .irp    n, VECTORS
        movups  %xmm\n, vector + vector_size * \n(%rax)
        .endr
        cmpb    $0, ingot_has_wide_registers(%rip)
        je      1f
        .irp    n, VECTORS
        vextractf128 $1, %ymm\n, vector + vector_size * \n + 16(%rax)
        .endr
        vzeroupper

1:      mov     %rbp, %rsi
        mov     %r11d, %edx
        lea     general(%rax), %rsp
        call    ingot_allocate_on_own_stack
        mov     %rbp, %rsp
        mov     %rax, %r11
        mov     OWN(ingot_thread, thread_annex), %rax

        cmpb    $0, ingot_has_wide_registers(%rip)
        je      2f
        // Writing the upper halves would slow down a caller that has only SSE code, so they are
        // left alone if all were zero.
        vzeroall
        .irp    n, VECTORS
        vorps   vector + vector_size * \n + 16(%rax), %xmm0, %xmm0
        .endr
        vptest  %xmm0, %xmm0
        jz      2f
        .irp    n, VECTORS
        vinsertf128 $1, vector + vector_size * \n + 16(%rax), %ymm\n, %ymm\n
        .endr

2:      .irp    n, VECTORS
        movups  vector + vector_size * \n(%rax), %xmm\n
        .endr
        transfer restore
        mov     %r11, %rax
        pop     %rbp
        .cfi_def_cfa %rsp, 8
        ret

#elif defined(__aarch64__)

        // Applies str or ldr to the registers that preserve_all preserves.
        .macro  transfer op
        find_own x17, ingot_thread
        ldr     x17, [x17, #thread_annex]
        add     x17, x17, #general
        .irp    n, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28
        \op     x\n, [x17, #8 * \n]
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        \op     q\n, [x17, #vector - general + vector_size * \n]
        .endr
        .endm

        mov     x2, #0
        b       0f
ingot_allocate_keeping_registers:
        mov     x2, #1
0:      stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        .cfi_def_cfa x29, 16
        .cfi_offset x29, -16
        .cfi_offset x30, -8
        transfer str

        mov     x1, x29
        mov     sp, x17
        bl      ingot_allocate_on_own_stack
        mov     sp, x29

        transfer ldr
        ldp     x29, x30, [sp], #16
        .cfi_def_cfa sp, 0
        ret

#endif

        .cfi_endproc
        .size   ingot_allocate_slowly, ingot_allocate_keeping_registers - ingot_allocate_slowly
        .size   ingot_allocate_keeping_registers, . - ingot_allocate_keeping_registers

        .section .note.GNU-stack, "", %progbits
