find_file(CASCORE_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
          DOC "Chart.js 3, as in Debian's libjs-chart.js")
find_file(CASCORE_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH
          REQUIRED DOC "The licence of Chart.js")

# embed(<variable> <file>...) joins the files' texts, and configures again when one changes.
function(embed variable)
  set(joined "")
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

embed(CHART_JS "${CASCORE_CHART_JS}")
embed(CHART_JS_LICENCE "${CASCORE_CHART_JS_LICENCE}")
embed(PAGE_STYLE page/style.css)
embed(PAGE_SCRIPT page/elements.js page/charts.js page/maps.js page/cascade.js page/fits.js
      page/run.js page/stream.js page/experiment.js page/sweep.js page/main.js)
embed(PAGE page/page.html)
string(CONFIGURE "${PAGE}" PAGE @ONLY)
configure_file(page_template.cpp.in page_template.cpp @ONLY)

add_library(
  cascore_report STATIC
  "${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp"
  experiment_report.cpp
  fits.cpp
  maps.cpp
  page.cpp
  run_report.cpp
  stream_report.cpp
  sweep_report.cpp)
target_link_libraries(cascore_report PUBLIC cascore_sweep PRIVATE cascore_files fmt::fmt)
# It only arranges data, and is slow to optimise further.
target_compile_options(cascore_report PRIVATE -O1)
