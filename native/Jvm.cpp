#include "native/Jvm.h"

#include "native/Guard.h"
#include "native/HeadStart.h"
#include "native/Natives.h"
#include "native/QuickExit.h"

#include <clocale>
#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <malloc.h>
#include <mutex>
#include <nss.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace milestone {
namespace {

/// Sets or hides an environment variable for as long as it lives.
class ScopedVariable {
public:
  ScopedVariable(const char *Name, const char *Value) : Name(Name) {
    if (const char *Old = std::getenv(Name))
      Saved = Old;
    set(Value);
  }
  ~ScopedVariable() { set(Saved ? Saved->c_str() : nullptr); }

private:
  void set(const char *Value) { Value ? setenv(Name, Value, 1) : unsetenv(Name); }
  const char *Name;
  std::optional<std::string> Saved;
};

/// A path to the jars that is the same wherever the tree lies. The class-data archive, which
/// halves the start-up, is only valid for the class path that it was made with.
std::string stablePath(const std::string &Folder) {
  constexpr int Descriptor = 200;
  int Opened = open(Folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  int Moved = fcntl(Opened, F_DUPFD_CLOEXEC, Descriptor);
  close(Opened);
  return Moved < 0 ? Folder : "/proc/self/fd/" + std::to_string(Moved);
}

rlim_t addressSpace() {
  rlimit Limit{};
  getrlimit(RLIMIT_AS, &Limit);
  return Limit.rlim_cur;
}

std::vector<std::string> jvmOptions(const Entry &E) {
  std::string Folder = stablePath(std::string(E.Home) + "/lib/milestone");
  // The heap is reserved whole, which a limit on address space counts as used.
  rlim_t Heap = std::min<rlim_t>(addressSpace() / 16, 1 << 30) >> 20;
  // The class-data archive is for the command's class path, so that one serves all.
  return {"-Djava.class.path=" + Folder + "/jars/milestone-cli.jar",
          std::string("-Dmilestone.home=") + E.Home, "-Xmx" + std::to_string(Heap) + "m",
          "-XX:VMOptionsFile=" + Folder + "/jvm.options"};
}

void onJvmAbort() { guard::giveUp("the JVM cannot go on, most likely for lack of memory"); }

Expected<JavaVM *> createJvm(const Entry &E) {
  std::string Library = std::string(E.Home) + "/lib/milestone/runtime/lib/server/libjvm.so";
  void *Handle = dlopen(Library.c_str(), RTLD_LAZY | RTLD_GLOBAL);
  if (!Handle)
    return createStringError(Twine("cannot load the Java runtime; reinstall: ") + dlerror());
  auto *Create = reinterpret_cast<decltype(JNI_CreateJavaVM) *>(dlsym(Handle, "JNI_CreateJavaVM"));

  std::vector<std::string> Texts = jvmOptions(E);
  std::vector<JavaVMOption> Options{
      {const_cast<char *>("abort"), reinterpret_cast<void *>(onJvmAbort)}};
  for (std::string &Text : Texts)
    Options.push_back({Text.data(), nullptr});
  JavaVMInitArgs Arguments{JNI_VERSION_10, static_cast<jint>(Options.size()), Options.data(),
                           JNI_FALSE};

  // The user's Java settings are for other programs, and file names are UTF-8 in any locale.
  ScopedVariable ToolOptions("JAVA_TOOL_OPTIONS", nullptr);
  ScopedVariable JavaOptions("_JAVA_OPTIONS", nullptr);
  ScopedVariable Locale("LC_ALL", "C.UTF-8");
  std::string HostLocale = std::setlocale(LC_ALL, nullptr);
  // The JVM looks up the user's name, which would otherwise open a socket to a name service.
  __nss_configure_lookup("passwd", "files");

  JavaVM *Vm = nullptr;
  JNIEnv *Env = nullptr;
  auto *Handler = reinterpret_cast<guard::JvmHandler *>(dlsym(Handle, "JVM_handle_linux_signal"));
  guard::shareSignals(Handler, [&] { Create(&Vm, reinterpret_cast<void **>(&Env), &Arguments); });
  std::setlocale(LC_ALL, HostLocale.c_str());
  if (!Vm)
    return createStringError("cannot start the Java runtime in " + Library);
  return Vm;
}

Error javaFailure(JNIEnv &Env) {
  jthrowable Thrown = Env.ExceptionOccurred();
  Env.ExceptionClear();
  jmethodID ToString =
      Env.GetMethodID(Env.GetObjectClass(Thrown), "toString", "()Ljava/lang/String;");
  auto *Text = static_cast<jstring>(Env.CallObjectMethod(Thrown, ToString));
  return createStringError(Twine("the installation is damaged; reinstall: ") +
                           (Text ? Env.GetStringUTFChars(Text, nullptr) : "no memory"));
}

Expected<std::string> call(JNIEnv &Env, const Entry &E, HeadStart &H, Module &M,
                           const std::string &Description) {
  jclass Class = registerNatives(Env) ? Env.FindClass(E.JavaClass) : nullptr;
  jmethodID Decide = Class ? Env.GetStaticMethodID(Class, "decide", "(JJ[B)[B") : nullptr;
  if (!Decide)
    return javaFailure(Env);
  jobject Answer =
      Env.CallStaticObjectMethod(Class, Decide, reinterpret_cast<jlong>(&H),
                                 reinterpret_cast<jlong>(&M), toJava(Env, Description));
  if (Env.ExceptionCheck())
    return javaFailure(Env);
  return fromJava(Env, static_cast<jbyteArray>(Answer));
}

/// Page faults are a quarter of the start-up, and would recur with every candidate.
void tuneMalloc(const Module &M) {
  // With one arena that keeps what is freed, each candidate, and then the real compile, reuses
  // the memory of the last. A small module gains more if its threads do not share that arena's
  // lock, but each further one reserves 64 MB of addresses.
  constexpr int Reserve = 16 << 20;
  if (HeadStart::isSmall(M) && addressSpace() == RLIM_INFINITY)
    mallopt(M_TOP_PAD, Reserve / 2);
  else
    mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_MMAP_THRESHOLD, 2 * Reserve);
  if (void *Block = std::aligned_alloc(getpagesize(), Reserve)) {
    madvise(Block, Reserve, MADV_HUGEPAGE);
    std::free(Block);
  }
}

Expected<std::string> attachAndCall(const Entry &E, HeadStart &H, Module &M,
                                    const std::string &Description) {
  static JavaVM *Vm = nullptr;
  if (!Vm)
    if (Error Failed = createJvm(E).moveInto(Vm))
      return std::move(Failed);
  JNIEnv *Env = nullptr;
  Vm->AttachCurrentThread(reinterpret_cast<void **>(&Env), nullptr);
  Expected<std::string> Answer = call(*Env, E, H, M, Description);
  Vm->DetachCurrentThread();
  return Answer;
}

} // namespace

Expected<std::string> askJava(const Entry &E, Host &H, Module &M, StringRef Options) {
  static std::once_flag Tuned;
  std::call_once(Tuned, tuneMalloc, M);
  guard::Scope Guarded(!Host::clangArguments(H.Builder).empty());
  WireWriter Description;
  H.describe(Description, Options);
  HeadStart Ahead(H, M, Options);
  std::optional<Expected<std::string>> Answer;
  guard::onNewThread([&] { Answer.emplace(attachAndCall(E, Ahead, M, Description.bytes())); });
  skipDestructorsAtExit(Host::clangArguments(H.Builder));
  return Answer ? std::move(*Answer) : createStringError("Java gave no answer");
}

} // namespace milestone
