/* The build of bzip2 would generate this file. */
#define BZ_VERSION "1.1.0"
