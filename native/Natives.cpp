#include "native/Natives.h"

#include "native/HeadStart.h"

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

/// What Java holds the address of.
struct Handle {
  HeadStart &Ahead;
  std::unique_ptr<Trial> T;
};

Handle &handleAt(jlong Address) { return *reinterpret_cast<Handle *>(Address); }

/// The fault, the refusal and the CPU time, followed by the result.
jbyteArray answer(JNIEnv &Env, const guard::Outcome &Outcome, StringRef Refusal,
                  const WireWriter &Result) {
  WireWriter Header;
  Header.text(Outcome.Fault);
  Header.text(Refusal);
  Header.number(Outcome.CpuTime.count());
  return toJava(Env, Header.bytes() + Result.bytes());
}

jbyteArray guarded(JNIEnv &Env, jlong LimitNanos, function_ref<Error(WireWriter &)> Work) {
  WireWriter Result;
  std::string Refusal;
  guard::Task Running([&] { Refusal = toString(Work(Result)); });
  guard::Outcome Outcome = Running.wait(std::chrono::nanoseconds(LimitNanos));
  return answer(Env, Outcome, Refusal, Result);
}

jlong create(JNIEnv *Env, jclass, jlong HostAddress, jbyteArray Steps) {
  std::string Bytes = fromJava(*Env, Steps);
  WireReader Wire(Bytes);
  auto &Ahead = *reinterpret_cast<HeadStart *>(HostAddress);
  Ahead.finish();
  return reinterpret_cast<jlong>(new Handle{Ahead, std::make_unique<Trial>(Ahead.H, Plan(Wire))});
}

jbyteArray optimise(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  Handle &Held = handleAt(Address);
  if (Held.Ahead.standIn(Held.T)) {
    WireWriter Wire;
    Wire.number(reinterpret_cast<uintptr_t>(Held.T->module()));
    return answer(*Env, Held.Ahead.Outcome, Held.Ahead.Refusal, Wire);
  }
  Trial &T = *Held.T;
  // Polly's work on a nest is bounded, but stands in no ratio to stock's.
  constexpr jlong PollyNanos = 30'000'000'000;
  return guarded(*Env, LimitNanos + (T.usesPolly() ? PollyNanos : 0), [&](WireWriter &Wire) {
    Error Refusal = T.optimise();
    Wire.number(reinterpret_cast<uintptr_t>(T.module()));
    return Refusal;
  });
}

jbyteArray measure(JNIEnv *Env, jclass, jlong Address, jboolean WithCycles, jlong LimitNanos) {
  Trial &T = *handleAt(Address).T;
  return guarded(*Env, LimitNanos, [&](WireWriter &Wire) { return T.measure(Wire, WithCycles); });
}

jbyteArray analyse(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  Trial &T = *handleAt(Address).T;
  return guarded(*Env, LimitNanos, [&](WireWriter &Wire) {
    Error Refusal = T.module() ? Error::success() : T.copy();
    if (!Refusal)
      T.analyse(Wire);
    return Refusal;
  });
}

jbyteArray object(JNIEnv *Env, jclass, jlong Address) {
  return toJava(*Env, handleAt(Address).T->object().str());
}

jbyteArray destroy(JNIEnv *Env, jclass, jlong Address, jlong LimitNanos) {
  return guarded(*Env, LimitNanos, [&](WireWriter &) {
    delete &handleAt(Address);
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
