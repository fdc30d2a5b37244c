// The native methods of dev.milestone.llvm.host.NativeTrial and Fingerprints.
#pragma once

#include <jni.h>
#include <string>

namespace milestone {

/// False with a Java exception pending if the class is missing or does not match.
bool registerNatives(JNIEnv &Env);
bool registerFingerprints(JNIEnv &Env);

jbyteArray toJava(JNIEnv &Env, const std::string &Bytes);
std::string fromJava(JNIEnv &Env, jbyteArray Array);

} // namespace milestone
