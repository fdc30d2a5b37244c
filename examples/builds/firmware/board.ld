/* The MPS2 board, which qemu emulates. board.c sets up no variables, so there may be none. */
ENTRY(reset)
SECTIONS {
  .text 0 : { LONG(0x20010000) KEEP(*(.reset)) *(.text* .rodata*) }
  .data : { *(.data* .bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.data) == 0, "board.c sets up no variables")
