# The package's copyright file, with the notice of everything that is compiled in. It is put together
# when the package is, from the files of the Debian packages that it was built with.
cmake_minimum_required(VERSION 4.4)
string(REPEAT "=" 79 rule)
set(notices "")

foreach(package libjs-chart.js libcli11-dev libeigen3-dev libfast-float-dev nlohmann-json3-dev
                verilator libfmt-dev libhwy-dev libtomlplusplus-dev libsystemc-dev)
  file(READ "/usr/share/doc/${package}/copyright" text)
  string(APPEND notices "\n${rule}\n${package}\n\n${text}")
endforeach()

# Verilator's own notice leaves these out. Each has one in its first comment.
foreach(source fstapi.c fastlz.c lz4.c)
  file(READ "/usr/share/verilator/include/gtkwave/${source}" text LIMIT 4096)
  string(FIND "${text}" "*/" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  string(APPEND notices "\n${rule}\n${source}\n\n${text}*/\n")
endforeach()

configure_file("${CMAKE_CURRENT_LIST_DIR}/copyright.in"
               "${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/cascore/copyright" @ONLY)
