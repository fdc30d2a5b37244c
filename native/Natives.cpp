#include "native/Natives.h"

#include "native/Guard.h"
#include "native/Trial.h"

using namespace llvm;

namespace milestone {

jbyteArray toJava(JNIEnv &Env, const std::string &Bytes) {
  auto Size = static_cast<jsize>(Bytes.size());
  jbyteArray Array = Env.NewByteArray(Size);
  if (Array)
    Env.SetByteArrayRegion(Array, 0, Size, reinterpret_cast<const jbyte *>(Bytes.data()));
  return Array;
}

std::string fromJava(JNIEnv &Env, jbyteArray Array) {
  jsize Size = Env.GetArrayLength(Array);
  std::string Bytes(Size, '\0');
  Env.GetByteArrayRegion(Array, 0, Size, reinterpret_cast<jbyte *>(Bytes.data()));
  return Bytes;
}

namespace {

/// Answers with the fault, the refusal and the CPU time, followed by what Work wrote.
jbyteArray guarded(JNIEnv &Env, jlong LimitNanos, function_ref<Error(WireWriter &)> Work) {
  WireWriter Result;
  std::string Refusal;
  guard::Outcome Outcome =
      guard::run([&] { Refusal = toString(Work(Result)); }, std::chrono::nanoseconds(LimitNanos));
  WireWriter Header;
  Header.text(Outcome.Fault);
  Header.text(Refusal);
  Header.number(Outcome.CpuTime.count());
  return toJava(Env, Header.bytes() + Result.bytes());
}

jlong create(JNIEnv *Env, jclass, jlong HostAddress, jbyteArray Steps) {
  std::string Bytes = fromJava(*Env, Steps);
  WireReader Wire(Bytes);
  return reinterpret_cast<jlong>(new Trial(*reinterpret_cast<Host *>(HostAddress), Plan(Wire)));
}

jbyteArray optimise(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  auto &T = *reinterpret_cast<Trial *>(Address);
  // Polly's work on a nest is bounded, but stands in no ratio to stock's.
  constexpr jlong PollyNanos = 30'000'000'000;
  return guarded(*Env, LimitNanos + (T.usesPolly() ? PollyNanos : 0), [&](WireWriter &Wire) {
    Error Refusal = T.optimise();
    Wire.number(reinterpret_cast<uintptr_t>(T.module()));
    return Refusal;
  });
}

jbyteArray measure(JNIEnv *Env, jclass, jlong Address, jboolean WithCycles, jlong LimitNanos) {
  auto &T = *reinterpret_cast<Trial *>(Address);
  return guarded(*Env, LimitNanos, [&](WireWriter &Wire) { return T.measure(Wire, WithCycles); });
}

jbyteArray analyse(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  auto &T = *reinterpret_cast<Trial *>(Address);
  return guarded(*Env, LimitNanos, [&](WireWriter &Wire) {
    Error Refusal = T.module() ? Error::success() : T.copy();
    if (!Refusal)
      T.analyse(Wire);
    return Refusal;
  });
}

jbyteArray object(JNIEnv *Env, jclass, jlong Address) {
  return toJava(*Env, reinterpret_cast<Trial *>(Address)->object().str());
}

jbyteArray destroy(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  return guarded(*Env, LimitNanos, [&](WireWriter &) {
    delete reinterpret_cast<Trial *>(Address);
    return Error::success();
  });
}

template <typename Function>
JNINativeMethod method(const char *Name, const char *Signature, Function *Body) {
  return {const_cast<char *>(Name), const_cast<char *>(Signature), reinterpret_cast<void *>(Body)};
}

} // namespace

bool registerNatives(JNIEnv &Env) {
  const JNINativeMethod Methods[] = {
      method("create", "(J[B)J", create),    method("optimise", "(JJ)[B", optimise),
      method("measure", "(JZJ)[B", measure), method("object", "(J)[B", object),
      method("destroy", "(JJ)[B", destroy),  method("analyse", "(JJ)[B", analyse)};
  jclass Class = Env.FindClass("dev/milestone/llvm/host/NativeTrial");
  return Class && Env.RegisterNatives(Class, Methods, std::size(Methods)) == JNI_OK &&
         registerFingerprints(Env);
}

} // namespace milestone
