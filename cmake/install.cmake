# What `cmake --install` puts in place: the program, the library, the RTL and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS cascore)
install(DIRECTORY docs/ examples DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# Appends a target to the list `parts`, with every static library of this project that it links.
function(cascore_collect_parts target)
  if(NOT target MATCHES "^cascore_" OR target IN_LIST parts)
    return()
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    list(APPEND parts ${target})
    get_target_property(linked ${target} LINK_LIBRARIES)
    foreach(each IN LISTS linked)
      cascore_collect_parts(${each})
    endforeach()
  endif()
  set(parts ${parts} PARENT_SCOPE)
endfunction()

# One archive holds every part. A program gets only the objects that it calls, so it needs SystemC
# only if it simulates a chip.
set(parts "")
cascore_collect_parts(cascore_engines)
add_library(cascore_library STATIC)
set_target_properties(cascore_library PROPERTIES OUTPUT_NAME cascore LINKER_LANGUAGE CXX)
foreach(part IN LISTS parts)
  target_sources(cascore_library PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
install(TARGETS cascore_library)
install(CODE "set(include_dir \"${CMAKE_INSTALL_INCLUDEDIR}/cascore\")")
install(SCRIPT cmake/install_headers.cmake)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/cascore")
get_target_property(library_definitions cascore_base INTERFACE_COMPILE_DEFINITIONS)
get_target_property(systemc_definitions cascore_systemc INTERFACE_COMPILE_DEFINITIONS)
configure_package_config_file(
  cmake/cascore-config.cmake.in cmake/cascore-config.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(cmake/cascore-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/cmake/cascore-config.cmake"
              "${PROJECT_BINARY_DIR}/cmake/cascore-config-version.cmake"
        DESTINATION "${package_dir}")

set(rtl_dir "${CMAKE_INSTALL_DATADIR}/cascore/rtl")
file(STRINGS rtl/files.f core_files REGEX "\\.sv$")
list(JOIN core_files "\n      - " core_files)
configure_file(cmake/cascore.core.in cascore.core @ONLY)
install(DIRECTORY rtl/ DESTINATION "${rtl_dir}")
install(FILES "${PROJECT_BINARY_DIR}/cascore.core" DESTINATION "${rtl_dir}")

# Only an installation needs the plain Verilog, so an ordinary build does not need Yosys.
install(CODE "
  find_program(yosys yosys)
  if(yosys)
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/to_verilog.sh\"
                            \"${PROJECT_BINARY_DIR}/verilog\" COMMAND_ERROR_IS_FATAL ANY)
  else()
    message(WARNING \"Without Yosys, the Verilog-2005 version of the core is left out.\")
  endif()")
install(DIRECTORY "${PROJECT_BINARY_DIR}/verilog" DESTINATION "${CMAKE_INSTALL_DATADIR}/cascore"
        OPTIONAL)
