// The one JVM of the compiler's process.
#pragma once

#include "native/Host.h"
#include "passplugin/Entry.h"

namespace milestone {

/// Starts the JVM if need be, and calls `static byte[] decide(long host, long module, byte[])` of
/// the entry's class. Java never runs on the caller's thread, whose stack the JVM would cut short.
llvm::Expected<std::string> askJava(const Entry &E, Host &H, llvm::Module &M,
                                    llvm::StringRef Options);

} // namespace milestone
