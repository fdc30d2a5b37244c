; Pairs that LLVM 19's FunctionComparator takes for equal, or cannot compare. Only @original
; and @twin are.
define internal void @fixed_call(ptr %callee, double %x) {
  call void %callee(ptr null, double %x)
  ret void
}
define internal void @variadic_call(ptr %callee, double %x) {
  call void (ptr, ...) %callee(ptr null, double %x)
  ret void
}

define internal void @plain(ptr %p) {
  store i64 1, ptr %p
  ret void
}
define internal void @streaming(ptr %p) {
  store i64 1, ptr %p, !nontemporal !0
  ret void
}

define internal void @original(ptr %p) {
  store i64 2, ptr %p, !nontemporal !0
  ret void
}
define internal void @twin(ptr %p) {
  store i64 2, ptr %p, !nontemporal !0
  ret void
}

define internal void @aligned(ptr %p) {
  atomicrmw add ptr %p, i64 1 seq_cst, align 8
  ret void
}
define internal void @unaligned(ptr %p) {
  atomicrmw add ptr %p, i64 1 seq_cst, align 1
  ret void
}

define internal ptr @bounded_if_true(ptr %p, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %a = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %a
no:
  %b = getelementptr i8, ptr %p, i64 1
  ret ptr %b
}
define internal ptr @bounded_if_false(ptr %p, i1 %c) {
  br i1 %c, label %yes, label %no
no:
  %b = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %b
yes:
  %a = getelementptr i8, ptr %p, i64 1
  ret ptr %a
}

define internal ptr @signed_plain() {
  ret ptr ptrauth (ptr @plain, i32 0)
}
define internal ptr @signed_aligned() {
  ret ptr ptrauth (ptr @aligned, i32 0)
}

!0 = !{i32 1}
