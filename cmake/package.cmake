# The Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/copyright.cmake")
set(CPACK_PACKAGE_CONTACT "The cascore project")
set(CPACK_PACKAGE_DESCRIPTION
    "The program, the C++ library with its SystemC model, and the core in SystemVerilog
and in Verilog-2005.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# To simulate the RTL of a chip other than the named ones.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "verilator, g++, make")
# To look at waveforms, and to build with the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "gtkwave, cmake, pkgconf, libeigen3-dev, libfmt-dev, nlohmann-json3-dev, libcsv-dev, \
libhwy-dev, libtomlplusplus-dev, libsystemc-dev, zlib1g-dev")
include(CPack)
