; A mask goes if nothing that reaches it could have a bit that it clears.
; RUN: %llc < %s | FileCheck %s

; CHECK-LABEL: bytes:
; CHECK-NOT: and
; CHECK: ldz8
; CHECK-NOT: and
define i32 @bytes(ptr %p, i32 %given) {
entry:
  %first = load i8, ptr %p
  br label %loop
loop:
  %value = phi i8 [ %first, %entry ], [ %next, %loop ]
  %index = zext i8 %value to i32
  %at = getelementptr i8, ptr %p, i32 %index
  %next = load i8, ptr %at
  %more = icmp ne i32 %index, %given
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}

; CHECK-LABEL: from_zero:
; CHECK-NOT: sort4x16lo
; CHECK: ldz16
; CHECK-NOT: sort4x16lo
define i32 @from_zero(ptr %p, i32 %given) {
entry:
  %first = add i16 0, 0
  br label %loop
loop:
  %value = phi i16 [ %first, %entry ], [ %next, %loop ]
  %index = zext i16 %value to i32
  %at = getelementptr i16, ptr %p, i32 %index
  %next = load i16, ptr %at
  %more = icmp ne i32 %index, %given
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}

; CHECK-LABEL: from_an_argument:
; CHECK: and {{.*}}, 255
define i32 @from_an_argument(ptr %p, i32 %given) {
entry:
  %first = trunc i32 %given to i8
  br label %loop
loop:
  %value = phi i8 [ %first, %entry ], [ %next, %loop ]
  %index = zext i8 %value to i32
  %at = getelementptr i8, ptr %p, i32 %index
  %next = load i8, ptr %at
  %more = icmp ne i32 %index, %given
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}

; CHECK-LABEL: from_a_wider_load:
; CHECK: and {{.*}}, 255
define i32 @from_a_wider_load(ptr %p, i32 %given) {
entry:
  %wide = load volatile i16, ptr %p
  %first = trunc i16 %wide to i8
  br label %loop
loop:
  %value = phi i8 [ %first, %entry ], [ %next, %loop ]
  %index = zext i8 %value to i32
  %at = getelementptr i8, ptr %p, i32 %index
  %next = load i8, ptr %at
  %more = icmp ne i32 %index, %given
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}
