INCLUDE memory.ld
ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .bss : { *(.bss*) } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = ORIGIN(RAM) + LENGTH(RAM);
