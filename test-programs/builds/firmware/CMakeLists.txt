cmake_minimum_required(VERSION 3.16)
project(firmware C)

set(FLASH_BYTES 65536 CACHE STRING "The size of the flash region")
configure_file(memory.ld.in memory.ld)

add_library(protocol STATIC frames.c)
add_executable(firmware.elf startup.c main.c)
set_target_properties(protocol firmware.elf PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
target_link_libraries(firmware.elf protocol)
target_link_options(firmware.elf PRIVATE
  -nostdlib -T${CMAKE_SOURCE_DIR}/firmware.ld -L${CMAKE_BINARY_DIR} -Wl,--gc-sections,-Map=firmware.map)
set_property(TARGET firmware.elf PROPERTY LINK_DEPENDS ${CMAKE_BINARY_DIR}/memory.ld)
add_custom_command(TARGET firmware.elf POST_BUILD
  COMMAND ${CMAKE_OBJCOPY} -O binary firmware.elf firmware.bin BYPRODUCTS firmware.bin)
