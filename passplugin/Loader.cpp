// The library that users name to clang or opt. It checks the host, then loads the engine:
//
//   clang-19 -Oz -fpass-plugin=libmilestone.so -c a.c
//   opt-19 -load-pass-plugin=libmilestone.so -passes=milestone in.ll -o out.bc
//
// It calls nothing in LLVM, because a second LLVM in the process would abort before any message.
#include "passplugin/Entry.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Passes/PassPlugin.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

#define MILESTONE_TEXT(X) #X
#define MILESTONE_NUMBER(X) MILESTONE_TEXT(X)
#define MILESTONE_LLVM MILESTONE_NUMBER(LLVM_VERSION_MAJOR)

namespace {

constexpr const char *SharedLlvm =
    "libLLVM.so." MILESTONE_LLVM "." MILESTONE_NUMBER(LLVM_VERSION_MINOR);

[[noreturn]] void refuse(const char *Cause, const char *Detail) {
  std::fprintf(stderr, "error: milestone: %s%s\n", Cause, Detail);
  std::exit(1);
}

bool hostUsesOurLlvm() {
  void *Llvm = dlopen(SharedLlvm, RTLD_LAZY | RTLD_NOLOAD);
  return Llvm && dlsym(Llvm, "LLVMContextCreate") == dlsym(RTLD_DEFAULT, "LLVMContextCreate");
}

void registerPasses(llvm::PassBuilder &Builder) {
  static char Home[PATH_MAX];
  static void *const Register = [] {
    if (!hostUsesOurLlvm())
      refuse("this plugin needs a compiler that links LLVM " MILESTONE_LLVM
             " as a shared library, such as Debian's clang-" MILESTONE_LLVM
             " or opt-" MILESTONE_LLVM "; this one does not link ",
             SharedLlvm);
    Dl_info Self;
    char File[PATH_MAX];
    char Path[2 * PATH_MAX];
    if (!dladdr(Home, &Self) || !realpath(Self.dli_fname, File))
      refuse("cannot find the plugin's own file", "");
    *std::strrchr(File, '/') = '\0';
    std::snprintf(Path, sizeof Path, "%s/" MILESTONE_HOME, File);
    if (!realpath(Path, Home))
      refuse("cannot open ", Path);
    std::snprintf(Path, sizeof Path, "%s/lib/milestone/libmilestone-engine.so", Home);
    void *Engine = dlopen(Path, RTLD_LAZY);
    void *Symbol = Engine ? dlsym(Engine, "milestoneRegister") : nullptr;
    if (!Symbol)
      refuse("the installation is incomplete; copy or link to the whole tree: ", dlerror());
    return Symbol;
  }();
  static const milestone::Entry Entry{Home, MILESTONE_MODULE, MILESTONE_CLASS};
  reinterpret_cast<void (*)(llvm::PassBuilder &, const milestone::Entry &)>(Register)(Builder,
                                                                                      Entry);
}

} // namespace

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "milestone", MILESTONE_VERSION, registerPasses};
}
