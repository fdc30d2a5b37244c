// The native methods of dev.milestone.llvm.host.Fingerprints.
#include "native/Fingerprint.h"
#include "native/Natives.h"
#include "native/Wire.h"

using namespace llvm;

namespace milestone {

static jlong exact(JNIEnv *, jclass, jlong Address) {
  return static_cast<jlong>(exactFingerprint(*reinterpret_cast<Module *>(Address)));
}

static jbyteArray lasting(JNIEnv *Env, jclass, jlong Address) {
  auto All = lastingFingerprints(*reinterpret_cast<Module *>(Address));
  WireWriter Wire;
  Wire.number(All.size());
  for (auto [Name, Fingerprint] : All) {
    Wire.text(Name);
    Wire.number(Fingerprint);
  }
  return toJava(*Env, Wire.bytes());
}

bool registerFingerprints(JNIEnv &Env) {
  const JNINativeMethod Methods[] = {
      {const_cast<char *>("exact"), const_cast<char *>("(J)J"), reinterpret_cast<void *>(exact)},
      {const_cast<char *>("lasting"), const_cast<char *>("(J)[B"),
       reinterpret_cast<void *>(lasting)}};
  jclass Class = Env.FindClass("dev/milestone/llvm/host/Fingerprints");
  return Class && Env.RegisterNatives(Class, Methods, std::size(Methods)) == JNI_OK;
}

} // namespace milestone
