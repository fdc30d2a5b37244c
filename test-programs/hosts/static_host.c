// Loads a pass plugin as a compiler with a statically linked LLVM would: with no libLLVM in sight.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

struct plugin_info {
  uint32_t api_version;
  const char *name, *version;
  void (*register_passes)(void *builder);
};

int main(int argc, char **argv) {
  static char builder[4096];
  void *plugin = dlopen(argv[argc - 1], RTLD_NOW);
  if (!plugin) {
    puts(dlerror());
    return 2;
  }
  struct plugin_info (*describe)(void) = dlsym(plugin, "llvmGetPassPluginInfo");
  describe().register_passes(builder);
}
