# Script: joins the modules that ENTRY imports, directly or not, into one function expression in OUTPUT.
# A script that must run before a page's own cannot be a module, and the build needs no Node.js to bundle.

cmake_path(GET ENTRY PARENT_PATH folder)
file(WRITE "${OUTPUT}" "((wantsSites) => {\n\"use strict\";\n")

function(append_module name)
  get_property(done GLOBAL PROPERTY "appended_${name}")
  if(done)
    return()
  endif()
  set_property(GLOBAL PROPERTY "appended_${name}" TRUE)
  file(READ "${folder}/${name}" text)
  string(REGEX MATCHALL "from \"\\./[a-z_]+\\.js\"" imports "${text}")
  foreach(import IN LISTS imports)
    string(REGEX MATCH "[a-z_]+\\.js" imported "${import}")
    append_module("${imported}")
  endforeach()
  string(REGEX REPLACE "\nimport {[^}]*} from [^\n]*" "" text "\n${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  file(APPEND "${OUTPUT}" "${text}")
endfunction()

cmake_path(GET ENTRY FILENAME entry_name)
append_module("${entry_name}")
file(APPEND "${OUTPUT}" "startProbe(wantsSites);\n})")
