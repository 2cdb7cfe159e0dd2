// For AArch64: applies stp or ldp to the registers that calls preserve, in 18 words at sp.

        .macro  transfer_preserved op
        \op     x19, x20, [sp, #0]
        \op     x21, x22, [sp, #16]
        \op     x23, x24, [sp, #32]
        \op     x25, x26, [sp, #48]
        \op     x27, x28, [sp, #64]
        \op     d8, d9, [sp, #80]
        \op     d10, d11, [sp, #96]
        \op     d12, d13, [sp, #112]
        \op     d14, d15, [sp, #128]
        .endm
