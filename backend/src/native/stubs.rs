//! The machine code that Cranelift cannot express, for each architecture.

use kpa_middle::target::Architecture;

/// Stubs take their arguments as System V C functions do, on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stub {
    /// Where Linux starts the program. It calls the code that follows it as `main(_, argv)`.
    Start,
    /// `(a, b, c, d, e, number)` makes a Linux system call, with 0 for a sixth argument.
    SystemCall,
    /// `(code, stack, frame)` sets the stack and frame pointers and jumps.
    Resume,
}

impl Stub {
    pub fn code(self, architecture: Architecture) -> Vec<u8> {
        match architecture {
            Architecture::X86_64 => self.x86_64().concat(),
            Architecture::Aarch64 => self.aarch64().iter().flat_map(|word| word.to_le_bytes()).collect(),
            Architecture::Riscv64 => self.riscv64().iter().flat_map(|word| word.to_le_bytes()).collect(),
            Architecture::S390x => self.s390x().concat(),
            Architecture::PMachine => Vec::new(),
        }
    }

    fn x86_64(self) -> &'static [&'static [u8]] {
        match self {
            Stub::Start => &[
                &[0x31, 0xed],                   // xor ebp, ebp
                &[0x48, 0x8d, 0x74, 0x24, 0x08], // lea rsi, [rsp + 8]
                &[0x55],                         // push rbp
            ],
            Stub::SystemCall => &[
                &[0x4c, 0x89, 0xc8], // mov rax, r9
                &[0x49, 0x89, 0xca], // mov r10, rcx
                &[0x45, 0x31, 0xc9], // xor r9d, r9d
                &[0x0f, 0x05],       // syscall
                &[0xc3],             // ret
            ],
            Stub::Resume => &[
                &[0x48, 0x89, 0xf4], // mov rsp, rsi
                &[0x48, 0x89, 0xd5], // mov rbp, rdx
                &[0xff, 0xe7],       // jmp rdi
            ],
        }
    }

    fn aarch64(self) -> &'static [u32] {
        match self {
            Stub::Start => &[
                0x9100_23e1, // add x1, sp, #8
                0xaa1f_03fe, // mov x30, xzr
            ],
            Stub::SystemCall => &[
                0xaa05_03e8, // mov x8, x5
                0xaa1f_03e5, // mov x5, xzr
                0xd400_0001, // svc #0
                0xd65f_03c0, // ret
            ],
            Stub::Resume => &[
                0x9100_003f, // mov sp, x1
                0xaa02_03fd, // mov x29, x2
                0xaa1f_03fe, // mov x30, xzr
                0xd61f_0000, // br x0
            ],
        }
    }

    fn riscv64(self) -> &'static [u32] {
        match self {
            Stub::Start => &[
                0x0081_0593, // addi a1, sp, 8
                0x0000_0093, // li ra, 0
            ],
            Stub::SystemCall => &[
                0x0007_8893, // mv a7, a5
                0x0000_0793, // li a5, 0
                0x0000_0073, // ecall
                0x0000_8067, // ret
            ],
            Stub::Resume => &[
                0x0005_8113, // mv sp, a1
                0x0006_0413, // mv s0, a2
                0x0000_0093, // li ra, 0
                0x0005_0067, // jr a0
            ],
        }
    }

    /// There is no frame pointer here: the stack itself holds the chain of frames.
    fn s390x(self) -> &'static [&'static [u8]] {
        match self {
            Stub::Start => &[
                &[0x41, 0x30, 0xf0, 0x08], // la %r3, 8(%r15)
                &[0xa7, 0xfb, 0xff, 0x60], // aghi %r15, -160
            ],
            Stub::SystemCall => &[
                &[0xe3, 0x10, 0xf0, 0xa0, 0x00, 0x04], // lg %r1, 160(%r15)
                &[0x0a, 0x00],                         // svc 0
                &[0x07, 0xfe],                         // br %r14
            ],
            Stub::Resume => &[
                &[0xb9, 0x04, 0x00, 0xf3], // lgr %r15, %r3
                &[0xa7, 0xe9, 0x00, 0x00], // lghi %r14, 0
                &[0x07, 0xf2],             // br %r2
            ],
        }
    }
}
