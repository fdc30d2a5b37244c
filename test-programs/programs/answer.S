// int answer(void), for x86-64. The macro makes it need the preprocessor.
#define ANSWER 42
  .text
  .globl answer
answer:
  movl $ANSWER, %eax
  ret
  .section .note.GNU-stack, "", @progbits
