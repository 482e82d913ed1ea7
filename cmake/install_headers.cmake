# Run by `cmake --install`: installs the headers that docs/library.md names, and all that they
# include. They go to `include_dir`, which may be relative to the prefix.
cmake_policy(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
cmake_path(ABSOLUTE_PATH include_dir BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")

# Sets `found` to the headers that a file names between two of these quotes.
function(cascore_quoted_headers file quote)
  file(READ "${root}/${file}" text)
  string(REGEX MATCHALL "${quote}[a-z_0-9/-]+\\.h${quote}" found "${text}")
  list(TRANSFORM found REPLACE "${quote}" "")
  return(PROPAGATE found)
endfunction()

cascore_quoted_headers(docs/library.md "`")
set(waiting ${found})
set(installed "")
while(waiting)
  list(POP_FRONT waiting header)
  if(header IN_LIST installed)
    continue()
  endif()
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  file(INSTALL "${root}/${header}" DESTINATION "${include_dir}/${folder}")
  cascore_quoted_headers(${header} "\"")
  list(APPEND waiting ${found})
endwhile()
