cmake_minimum_required(VERSION 3.16)
project(ledger C)

add_executable(seed seed.c)
add_custom_command(OUTPUT seed.h COMMAND seed > seed.h DEPENDS seed)
add_library(parts STATIC mix.c report.c)
add_executable(ledger main.c seed.h)
target_include_directories(ledger PRIVATE ${CMAKE_BINARY_DIR})
target_link_libraries(ledger parts)
target_compile_options(parts PRIVATE -O2)
add_custom_command(TARGET ledger POST_BUILD
  COMMAND strip -o ledger.stripped ledger BYPRODUCTS ledger.stripped)
